// Each test's result in this checkout's last run. A test can then be named as evidence without another run.
import * as z from "zod/mini";
import type { Run } from "../../model/events.js";
import { NAMED_RESULTS, type NamedResult } from "../../model/proof.js";
import { keptFile } from "./kept-file.js";

const schema = z.array(z.tuple([z.string(), z.enum(NAMED_RESULTS)]));

function fileOf(root: string, { tree, commands, tests }: Run) {
  const timed = commands.map(({ command, milliseconds }) => [command, milliseconds]);
  return keptFile(root, "last-results.json", schema, [tree, tests?.baseTree, timed]);
}

export function keepResults(root: string, run: Run, results: ReadonlyMap<string, NamedResult>): void {
  fileOf(root, run).write([...results]);
}

/** Undefined unless they are of this very run. */
export function keptResults(root: string, run: Run): Map<string, NamedResult> | undefined {
  const kept = fileOf(root, run).read();
  return kept && new Map(kept);
}
