// Gives a plane one task under way: copies of this project's source files, each changed in two places.
import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chainEvent } from "../src/parse/log.js";
import { packagePath } from "../src/repo/package-files.js";
import { ai } from "./commands.js";
import { writeFiles } from "./shapes.js";

export const STARTED_TASK = "under-way";

export function startTask(root: string, git: (...args: string[]) => string, { files = 30, events = 0 } = {}): void {
  function run(...args: string[]): void {
    const [program, ...rest] = ai({ root }, ...args);
    execFileSync(program, rest, { stdio: "pipe" });
  }
  const folder = packagePath("src/model");
  const sources = readdirSync(folder).flatMap((name) =>
    name.endsWith(".ts") ? readFileSync(join(folder, name), "utf8") : [],
  );
  const writeAll = (change: (line: string, index: number) => string): void => {
    const textOf = (at: number): string =>
      `${sources[at % sources.length]?.split("\n").map(change).join("\n")}// ${at}\n`;
    writeFiles(
      root,
      Array.from({ length: files }, (_, at) => [`src/changed/${at}.ts`, textOf(at)]),
    );
    git("add", "--all");
    git("commit", "--quiet", "--message=Change the sources");
  };
  writeAll((line) => line);
  git("switch", "--quiet", "--create", STARTED_TASK);
  run(
    "task",
    "new",
    "A task under way",
    "--id",
    STARTED_TASK,
    "--target",
    "src/changed/**",
    "--command",
    "git --version",
  );
  run("task", "start", STARTED_TASK);
  writeAll((line, index) => (index === 2 || index === 14 ? `${line} // changed` : line));
  run("verify", STARTED_TASK, "--run");
  const log = join(root, ".ai/tasks/active", STARTED_TASK, "events.jsonl");
  let last = JSON.parse(readFileSync(log, "utf8").trim().split("\n").at(-1) ?? "");
  for (let added = 0; added < events; added++) {
    const { type, tree, head, commands, environment, edited, created } = last;
    last = chainEvent(STARTED_TASK, last, last.at, { type, tree, head, commands, environment, edited, created });
    appendFileSync(log, `${JSON.stringify(last)}\n`);
  }
  run("submit", STARTED_TASK, "--tool", "codex", "--summary", "Changed the sources");
}
