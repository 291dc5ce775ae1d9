// A copy of the plane on which every command of `ai` has work to do, with mocks of the programs that it starts.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { parse, stringify } from "yaml";
import { readPackageFile } from "../src/repo/package-files.js";
import { launcher, runAi } from "./commands.js";
import { writeFiles } from "./files.js";
import { commitAll } from "./git.js";
import { times } from "./plane/random.js";
import { makeRepository, type Workspace } from "./workspace.js";

const MOCK_CARGO = `#!/bin/sh\necho '{"target_directory": "src"}'\n`;
const LOGGED_TURNS = 1000;

/** The mock agents do nothing but hand in their receipts. */
function deskConfig(): string {
  const config = parse(readPackageFile("templates/starter/config.yaml"));
  const receipt = ["{task_id}", "--tool", "{tool}", "--summary", "Done"];
  const argv = [process.execPath, launcher("ai"), "submit", ...receipt];
  const review_argv = [process.execPath, launcher("ai"), "qa", ...receipt, "--decision", "accept"];
  for (const tool of ["codex", "claude"]) config.tools[tool].dispatch = { exec: { argv, review_argv } };
  config.defaults = { auto_dispatch: true, implementation_tool: "codex", review_tool: "claude" };
  config.extensions.enabled.push("rust");
  return stringify(config);
}

function agentLog(cwd: string): string {
  const turns = times(LOGGED_TURNS, (at) => ({
    type: "assistant",
    cwd,
    sessionId: "bench",
    timestamp: "2026-01-01T00:00:00Z",
    message: { id: `turn-${at}`, model: "standard", usage: { input_tokens: 900, output_tokens: 100 } },
  }));
  return turns.map((turn) => `${JSON.stringify(turn)}\n`).join("");
}

function makeDesk(root: string, home: string, { input }: Workspace): void {
  writeFiles(home, [
    ["bin/cargo", MOCK_CARGO],
    [".claude/projects/desk/bench.jsonl", agentLog(root)],
    ["skills/review/SKILL.md", "---\nname: review\ndescription: Reviews a change\n---\n\nRead the diff.\n"],
  ]);
  chmodSync(join(home, "bin/cargo"), 0o755);
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", join(home, "key")]);
  const git = makeRepository({ root }, input, () => {
    writeFiles(root, [
      ["package.json", '{ "name": "desk" }\n'],
      [".ai/config.yaml", deskConfig()],
      [".ai/allowed_signers", `bench ${readFileSync(join(home, "key.pub"), "utf8")}`],
      [".ai/sensors/types.md", '---\nmatches: ["src/**"]\ncommand: git --version\n---\n\n# Types\n'],
    ]);
    runAi({ root }, "init");
  });
  commitAll(git, "Add the task's records");
}

/** Its commands see a home folder of their own, and so none of the user's agent logs. */
export function atDesk(space: Workspace): Workspace {
  const root = join(space.projects, "desk");
  const home = join(space.projects, "home");
  if (!existsSync(root)) makeDesk(root, home, space);
  const path = [join(home, "bin"), space.env.PATH].join(delimiter);
  return { ...space, root, env: { PATH: path, HOME: home, NO_COLOR: "1" } };
}
