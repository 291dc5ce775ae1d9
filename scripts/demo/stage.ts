// The repository that the example is replayed into, with a fixed clock and identity.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../src/repo/package-files.js";

const MARK = ".git/casefile-demo";
const START = Date.parse("2026-02-02T09:00:00Z") / 1000;
const STEP_SECONDS = 37 * 60;
const NAME = "Example platform team";
const EMAIL = "platform@example.com";

export interface Stage {
  readonly root: string;
  git(...args: string[]): string;
  /** Runs `ai` and gives its JSON. */
  ai<Result>(...args: string[]): Result;
  commit(message: string): void;
}

/** Empties `root`, if it is new or an earlier replay, and starts a repository there. */
export function openStage(root: string): Stage {
  if (existsSync(root) && readdirSync(root).length > 0 && !existsSync(join(root, MARK))) {
    console.error(`${root} holds something other than an earlier replay. Move it away.`);
    process.exit(2);
  }
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });

  let seconds = START;
  function run(program: string, args: readonly string[]): string {
    seconds += STEP_SECONDS;
    const date = `${seconds} +0000`;
    const env = {
      ...process.env,
      GIT_AUTHOR_NAME: NAME,
      GIT_AUTHOR_EMAIL: EMAIL,
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_NAME: NAME,
      GIT_COMMITTER_EMAIL: EMAIL,
      GIT_COMMITTER_DATE: date,
      GIT_CONFIG_GLOBAL: devNull,
      GIT_CONFIG_NOSYSTEM: "1",
      SOURCE_DATE_EPOCH: String(seconds),
      CI: "",
    };
    return execFileSync(program, args, { cwd: root, env, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
  }
  const git = (...args: string[]): string => run("git", args);
  git("init", "--quiet", "--initial-branch=main");
  writeFileSync(join(root, MARK), "");
  return {
    root,
    git,
    ai: (...args) => JSON.parse(run(process.execPath, [packagePath("dist/ai.cjs"), "--json", ...args])),
    commit(message) {
      git("add", "--all");
      git("commit", "--quiet", "--message", message);
    },
  };
}
