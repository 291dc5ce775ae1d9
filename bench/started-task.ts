// Gives a plane one task under way: copies of this project's source files, each changed in two places.
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chainEvent } from "../src/parse/log.js";
import { packagePath } from "../src/repo/package-files.js";
import { type Place, runAi } from "./commands.js";
import { type PlaneFile, writeFiles } from "./files.js";
import { commitAll, type Git } from "./git.js";
import { times } from "./plane/random.js";

export const STARTED_TASK = "under-way";

export interface TaskSize {
  readonly files?: number;
  /** How many more runs its log records. */
  readonly events?: number;
  /** Whether each of those runs has a commit of its own. */
  readonly commitsEach?: boolean;
  /** What a run runs. Its output goes into the log. */
  readonly command?: string;
}

const CHANGED_LINES = [2, 14];

function readSources(): string[] {
  const folder = packagePath("src/model");
  const names = readdirSync(folder).filter((name) => name.endsWith(".ts"));
  return names.map((name) => readFileSync(join(folder, name), "utf8"));
}

function withChanges(source: string): string {
  const lines = source.split("\n").map((line, at) => (CHANGED_LINES.includes(at) ? `${line} // changed` : line));
  return lines.join("\n");
}

/** Logs the last event, which is a run, so many more times. */
function repeatRun(root: string, count: number, afterEach: () => void): void {
  const log = join(root, ".ai/tasks/active", STARTED_TASK, "events.jsonl");
  const lines = readFileSync(log, "utf8").trim().split("\n");
  let last = JSON.parse(lines.at(-1) ?? "");
  for (let added = 0; added < count; added++) {
    const { type, tree, head, commands, environment, edited, created } = last;
    last = chainEvent(STARTED_TASK, last, last.at, { type, tree, head, commands, environment, edited, created });
    appendFileSync(log, `${JSON.stringify(last)}\n`);
    afterEach();
  }
}

export function startTask(place: Place, git: Git, size: TaskSize = {}): void {
  const { root } = place;
  const { files = 30, events = 0, commitsEach = false, command = "git --version" } = size;
  function commitCopies(sources: readonly string[]): void {
    const copy = (at: number): PlaneFile => [`src/changed/${at}.ts`, `${sources[at % sources.length]}// ${at}\n`];
    writeFiles(root, times(files, copy));
    commitAll(git, "Change the sources");
  }
  const sources = readSources();
  commitCopies(sources);
  git("switch", "--quiet", "--create", STARTED_TASK);
  const terms = ["--target", "src/changed/**", "--command", command];
  runAi(place, "task", "new", "A task under way", "--id", STARTED_TASK, ...terms);
  runAi(place, "task", "start", STARTED_TASK);
  commitCopies(sources.map(withChanges));
  runAi(place, "verify", STARTED_TASK, "--run");
  repeatRun(root, events, () => {
    if (commitsEach) commitAll(git, "Run the commands again");
  });
  runAi(place, "submit", STARTED_TASK, "--tool", "codex", "--summary", "Changed the sources");
}
