// A committed, throwaway copy of the input, so that a benchmark never edits or cleans the user's own folder.

import { cpSync, existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Place } from "./commands.js";
import { writeFiles } from "./files.js";
import { commitAll, type Git, initRepository } from "./git.js";
import { makePlane, SIZES, type Size } from "./make-plane.js";
import { UsageError } from "./options.js";
import { createText } from "./plane/text.js";
import type { Shape } from "./shapes/shape.js";
import { startTask } from "./started-task.js";

export type Input =
  | { readonly kind: Size; readonly seed: number }
  | {
      readonly kind: "shape";
      readonly name: string;
      readonly shape: Shape;
      readonly size: number;
      readonly seed: number;
    }
  | { readonly kind: "corpus"; readonly folder: string };

export interface Workspace extends Place {
  readonly input: Input;
  /** Files that git does not ignore, relative to `root`. */
  readonly files: readonly string[];
  readonly markdown: readonly string[];
  readonly site: string;
  readonly cache: string;
  /** The document that the rebuild case edits. */
  readonly edited: string;
  readonly report: string;
  readonly peer: string;
  /** The folder for the projects that cases make for themselves. */
  readonly projects: string;
  readonly env: NodeJS.ProcessEnv;
}

const NOT_COPIED = new Set([".git", "node_modules", "_site", "_reports", ".local"]);

function writeInput(root: string, input: Input): void {
  if (input.kind === "corpus") {
    const filter = (path: string) => path === input.folder || !NOT_COPIED.has(basename(path));
    cpSync(input.folder, root, { recursive: true, verbatimSymlinks: true, filter });
  } else if (input.kind === "shape") {
    const text = createText(input.seed);
    makePlane(root, { docs: 2, tasks: 0, seed: input.seed });
    writeFiles(root, input.shape.files?.(input.size, (count) => text.words(count, count)) ?? []);
  } else {
    makePlane(root, { ...SIZES[input.kind], seed: input.seed });
  }
}

/** A generated plane gets a task under way, which the place's own program starts. */
export function makeRepository(place: Place, input: Input, beforeCommit?: () => void): Git {
  mkdirSync(place.root, { recursive: true });
  writeInput(place.root, input);
  const git = initRepository(place.root);
  beforeCommit?.();
  commitAll(git, "Add the benchmark input");
  if (input.kind === "shape") input.shape.history?.(input.size, place, git);
  else if (input.kind !== "corpus") startTask(place, git);
  return git;
}

/** Symbolic links are left out: editing one could write outside the copy. */
function listFiles(git: Git): string[] {
  const entries = git("ls-files", "--stage", "-z").split("\0");
  return entries.filter((entry) => entry.startsWith("100")).map((entry) => entry.slice(entry.indexOf("\t") + 1));
}

export const lastFinishedTask = ({ files }: Workspace): string =>
  files.flatMap((path) => path.match(/^\.ai\/tasks\/done\/([^/]+)\/task\.yaml$/)?.[1] ?? []).at(-1) ?? "";

export function createWorkspace(scratch: string, input: Input): Workspace {
  const root = join(scratch, "repo");
  const files = listFiles(makeRepository({ root }, input));
  const markdown = files.filter((path) => /\.(md|markdown)$/i.test(path));
  const documents = markdown.filter((path) => !/^\.ai\/(tasks|templates|adapters)\//.test(path));
  const edited = documents[Math.floor(documents.length / 2)];
  if (!edited) throw new UsageError("The corpus holds no Markdown documents.");

  const hasPlane = existsSync(join(root, ".ai"));
  const cacheHome = join(scratch, "cache");
  return {
    root,
    input,
    files,
    markdown,
    site: join(root, hasPlane ? ".ai/_site" : "_site"),
    cache: hasPlane ? join(root, ".ai/.local") : cacheHome,
    edited: join(root, edited),
    report: join(scratch, "report.html"),
    peer: join(scratch, "peer"),
    projects: join(scratch, "projects"),
    // Extra certificates add tens of milliseconds to every start of Node.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, XDG_CACHE_HOME: cacheHome, NO_COLOR: "1" },
  };
}
