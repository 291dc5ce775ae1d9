// A committed, throwaway copy of the input, so that a benchmark never edits or cleans the user's own folder.

import { cpSync, existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { writeFiles } from "./files.js";
import { commitAll, initRepository } from "./git.js";
import { makePlane, SIZES, type Size } from "./make-plane.js";
import { UsageError } from "./options.js";
import { createText } from "./plane/text.js";
import { SHAPES, type Shape } from "./shapes.js";
import { STARTED_TASK, startTask, type TaskSize } from "./started-task.js";

export type Input =
  | { readonly size: Size; readonly seed: number }
  | { readonly shape: string; readonly share: number; readonly seed: number }
  | { readonly corpus: string };

export interface Workspace {
  /** The repository under test. */
  readonly root: string;
  /** Markdown files that git does not ignore, relative to `root`. */
  readonly markdown: readonly string[];
  readonly site: string;
  readonly cache: string;
  /** The document that the rebuild case edits. */
  readonly edited: string;
  /** The task to export: the last finished one, if there is any. */
  readonly task: string | undefined;
  /** The task that is under way, in a generated plane. */
  readonly started: string | undefined;
  readonly report: string;
  readonly peer: string;
  /** The folder for the projects that cases make for themselves. */
  readonly projects: string;
  readonly env: NodeJS.ProcessEnv;
}

const NOT_COPIED = new Set([".git", "node_modules", "_site", "_reports", ".local"]);

function commitInput(root: string, task: TaskSize | undefined): string[] {
  const git = initRepository(root);
  commitAll(git, "Add the benchmark input");
  if (task) startTask(root, git, task);
  // Symbolic links are left out of the list: editing one could write outside the copy.
  const entries = git("ls-files", "--stage", "-z").split("\0");
  return entries.filter((entry) => entry.startsWith("100")).map((entry) => entry.slice(entry.indexOf("\t") + 1));
}

/** Gives the size of the task to start, if the input has one. */
function writeInput(root: string, input: Input): TaskSize | undefined {
  if ("corpus" in input) {
    const filter = (path: string) => path === input.corpus || !NOT_COPIED.has(basename(path));
    cpSync(input.corpus, root, { recursive: true, verbatimSymlinks: true, filter });
    return undefined;
  }
  const { seed } = input;
  if ("size" in input) {
    makePlane(root, { ...SIZES[input.size], seed });
    return {};
  }
  const shape = SHAPES[input.shape] as Shape;
  const size = shape.size * input.share;
  const text = createText(seed);
  makePlane(root, { docs: 2, tasks: 0, seed });
  writeFiles(root, shape.files?.(size, (count) => text.words(count, count)) ?? []);
  return shape.task?.(size);
}

export function createWorkspace(scratch: string, input: Input): Workspace {
  const root = join(scratch, "repo");
  mkdirSync(root);
  const task = writeInput(root, input);
  const files = commitInput(root, task);
  const markdown = files.filter((path) => /\.(md|markdown)$/i.test(path));
  const documents = markdown.filter((path) => !/^\.ai\/(tasks|templates|adapters)\//.test(path));
  const edited = documents[Math.floor(documents.length / 2)];
  if (!edited) throw new UsageError("The corpus holds no Markdown documents.");

  const hasPlane = existsSync(join(root, ".ai"));
  const cacheHome = join(scratch, "cache");
  const tasks = (state: string) =>
    files.flatMap((path) => path.match(`^\\.ai/tasks/${state}/([^/]+)/task\\.yaml$`)?.[1] ?? []);
  return {
    root,
    markdown,
    site: join(root, hasPlane ? ".ai/_site" : "_site"),
    cache: hasPlane ? join(root, ".ai/.local") : cacheHome,
    edited: join(root, edited),
    task: tasks("done").at(-1) ?? tasks("[^/]+").at(-1),
    started: task ? STARTED_TASK : undefined,
    report: join(scratch, "report.html"),
    peer: join(scratch, "peer"),
    projects: join(scratch, "projects"),
    env: { ...process.env, XDG_CACHE_HOME: cacheHome, NO_COLOR: "1" },
  };
}
