// Writes a valid, lint-clean plane of any size: the same bytes for the same arguments.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type PlaneFile, writeFiles } from "./files.js";
import { integer, runScript, UsageError } from "./options.js";
import { documentFiles, planDocuments } from "./plane/documents.js";
import { taskFiles } from "./plane/tasks.js";
import { createText } from "./plane/text.js";

export const SIZES = {
  small: { docs: 35, tasks: 24 },
  mature: { docs: 350, tasks: 240 },
  large: { docs: 3500, tasks: 2400 },
} as const;

export type Size = keyof typeof SIZES;

export interface PlaneOptions {
  readonly docs: number;
  readonly tasks: number;
  readonly seed?: number;
  /** The share of documents, from 0 to 1, that hold a Mermaid flowchart. */
  readonly diagrams?: number;
}

const CONFIG = `version: 1
name: Generated plane
extensions:
  enabled: []
tools:
  codex:
    family: codex
  claude:
    family: claude
`;

function* planeFiles({ docs, tasks, seed = 1, diagrams = 0 }: PlaneOptions): Generator<PlaneFile> {
  const text = createText(seed);
  const documents = planDocuments(text, docs);
  yield* documentFiles(text, documents, diagrams);
  yield* taskFiles(text, tasks, documents);
  yield [".ai/config.yaml", CONFIG];
  yield [".gitignore", ".ai/_site/\n.ai/_reports/\n.ai/.local/\n"];
}

export const makePlane = (root: string, options: PlaneOptions): void => writeFiles(root, planeFiles(options));

function main(): void {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      docs: { type: "string", default: String(SIZES.mature.docs) },
      tasks: { type: "string", default: String(SIZES.mature.tasks) },
      seed: { type: "string", default: "1" },
      diagrams: { type: "string", default: "0" },
    },
  });
  const [root] = positionals;
  if (!root || positionals.length > 1) throw new UsageError("Name one folder to write the plane into.");
  const diagrams = Number(values.diagrams);
  if (!(diagrams >= 0 && diagrams <= 1)) throw new UsageError("--diagrams takes a share from 0 to 1.");
  const docs = integer("docs", values.docs, 0);
  const tasks = integer("tasks", values.tasks, 0);
  makePlane(root, { docs, tasks, diagrams, seed: integer("seed", values.seed, 0) });
  console.log(`${docs} documents and ${tasks} tasks in ${root}`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await runScript("Usage: tsx bench/make-plane.ts DIR [--docs N] [--tasks N] [--seed N] [--diagrams SHARE]", main);
}
