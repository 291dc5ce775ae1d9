// Git for the throwaway repositories, whatever the user's own settings are.
import { execFileSync } from "node:child_process";

export type Git = (...args: string[]) => string;

const SETTINGS = {
  "user.name": "bench",
  "user.email": "bench@example.invalid",
  "commit.gpgsign": "false",
  "gc.auto": "0",
};

export function initRepository(root: string): Git {
  const git: Git = (...args) =>
    execFileSync("git", args, { cwd: root, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
  git("init", "--quiet", "--initial-branch=main");
  for (const [key, value] of Object.entries(SETTINGS)) git("config", key, value);
  return git;
}

export function commitAll(git: Git, message: string): void {
  git("add", "--all");
  git("commit", "--quiet", "--allow-empty", `--message=${message}`);
}
