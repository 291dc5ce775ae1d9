// The one git client.

import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { Failure } from "../model/failure.js";
import { lazy, remember } from "../model/plain-data.js";
import { variablesForGit } from "./git-environment.js";
import { programPath } from "./programs.js";
import { requireNoRepository } from "./refusal.js";

/** The commands that change nothing in a repository. */
type ReadingCommand =
  | "cat-file"
  | "check-attr"
  | "check-ignore"
  | "diff-files"
  | "diff-index"
  | "for-each-ref"
  | "grep"
  | "log"
  | "ls-files"
  | "ls-tree"
  | "merge-base"
  | "rev-parse"
  | "status"
  | "var"
  | "version";

export type ReadingArguments =
  | readonly [ReadingCommand, ...string[]]
  | readonly ["config", "--get", string]
  | readonly ["remote", "get-url", string]
  | readonly ["worktree", "list", ...string[]];

export interface GitOptions {
  /** Settings for this one command, as `git -c` takes them. */
  readonly settings?: readonly string[];
  /** Lets paths be patterns. */
  readonly patterns?: boolean;
  readonly input?: string | Uint8Array;
  readonly env?: Readonly<Record<string, string>>;
}

export interface GitResult {
  /** Undefined if git could not be started. */
  readonly status: number | undefined;
  readonly stdout: Buffer;
  readonly stderr: string;
}

// Reading must start no program that a repository's settings name, take no lock, and treat no path as a pattern.
const FLAGS = ["--no-optional-locks", "--no-replace-objects"];
const SETTINGS = ["core.fsmonitor=false", "core.quotePath=false"];

/** With more paths than this, git is asked about all files, since a command line is only so long. */
export const MOST_PATH_ARGUMENTS = 100;
const FATAL = 128;
const NEEDS_NO_REPOSITORY = new Set(["config", "var", "version"]);

const inherited = lazy(() => variablesForGit(process.env));
const gitPath = remember((folder) => programPath("git", folder));

function environment(options: GitOptions): NodeJS.ProcessEnv {
  return {
    ...inherited(),
    LC_ALL: "C",
    GIT_TERMINAL_PROMPT: "0",
    GIT_LITERAL_PATHSPECS: options.patterns ? "0" : "1",
    ...options.env,
  };
}

function commandLine(args: readonly string[], { settings = [] }: GitOptions): string[] {
  const configured = [...SETTINGS, ...settings].flatMap((setting) => ["-c", setting]);
  return [...FLAGS, ...configured, ...args];
}

function start(folder: string, args: readonly string[], options: GitOptions = {}): ChildProcess {
  const child = spawn(gitPath(folder), commandLine(args, options), {
    cwd: folder,
    env: environment(options),
    windowsHide: true,
    stdio: [options.input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
  });
  // Git may exit before it has read its input; its status then says why.
  child.stdin?.on("error", () => undefined);
  return child;
}

function run(folder: string, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  return new Promise((resolve) => {
    const child = start(folder, args, options);
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout?.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr?.on("data", (chunk: Buffer) => stderr.push(chunk));
    child.on("error", (error) => resolve({ status: undefined, stdout: Buffer.alloc(0), stderr: error.message }));
    child.on("close", (status) =>
      resolve({ status: status ?? 1, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() }),
    );
    child.stdin?.end(options.input);
  });
}

/** It gives git no input: Node would end that with a socket call, which Codex's sandbox denies, and git would wait for ever. */
export function runGitSync(folder: string, args: ReadingArguments, options: Omit<GitOptions, "input"> = {}): GitResult {
  const { error, status, stdout, stderr } = spawnSync(gitPath(folder), commandLine(args, options), {
    cwd: folder,
    env: environment(options),
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error) return { status: undefined, stdout: Buffer.alloc(0), stderr: error.message };
  return { status: status ?? 1, stdout, stderr: stderr.toString() };
}

/** Throws with git's own message if `folder` is in a repository that git cannot read. */
async function requireReadable(folder: string): Promise<void> {
  // This lists nothing, but opens the repository and reads its index.
  const probe = await run(folder, ["ls-files", "--", ".git"]);
  if (probe.status !== 0) requireNoRepository(folder, probe);
}

/** Git's output, or undefined where the answer is "there is none". Throws if git cannot read the repository at all. */
export async function askGit(
  folder: string,
  args: ReadingArguments,
  options?: GitOptions,
): Promise<string | undefined> {
  const { status, stdout } = await run(folder, args, options);
  if (status === 0) return stdout.toString().replace(/\n$/, "");
  // Git ends in the same way for a commit that is not there and for a repository that it refuses.
  if (status === FATAL && !NEEDS_NO_REPOSITORY.has(args[0])) await requireReadable(folder);
  return undefined;
}

async function outputOf(folder: string, args: readonly string[], options?: GitOptions): Promise<Buffer> {
  const { status, stdout, stderr } = await run(folder, args, options);
  if (status === undefined)
    throw new Failure(
      "usage",
      "This command needs git, which could not be started.",
      "Install git outside the repository, and put it on PATH.",
    );
  if (status === FATAL) await requireReadable(folder);
  if (status !== 0) throw new Failure("refused", `git ${args[0]} failed: ${stderr.trim()}`);
  return stdout;
}

type Reading<Result> = (folder: string, args: ReadingArguments, options?: GitOptions) => Result;

/** Starts git, for a caller that keeps talking to it. */
export const startGit: Reading<ChildProcess> = start;
/** How git ended, whether or not it failed. */
export const runGit: Reading<Promise<GitResult>> = run;
/** Git's output. Throws if it fails. */
export const git: Reading<Promise<Buffer>> = outputOf;
/** Like `git`, for any command, such as `clone`. The import check keeps it to the companion. */
export const changeWithGit = outputOf;

/** Runs `git update-index` on the index at `indexFile`, and so never on the repository's own. */
export function updateScratchIndex(
  folder: string,
  indexFile: string,
  flags: readonly string[],
  options: GitOptions,
): Promise<Buffer> {
  const env = { ...options.env, GIT_INDEX_FILE: indexFile };
  return outputOf(folder, ["update-index", ...flags], { ...options, env });
}

/** The entries of `-z` output. */
export function splitOutput(output: Buffer | string): string[] {
  return output.toString().split("\0").slice(0, -1);
}

/** Whether git would leave out a file at this path. The file need not exist. */
export async function wouldIgnore(folder: string, path: string): Promise<boolean> {
  return (await askGit(folder, ["check-ignore", "--quiet", "--", path], { patterns: true })) !== undefined;
}
