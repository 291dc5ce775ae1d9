// Each test's result in this checkout's last run. A test can then be named as evidence without another run.
import * as z from "zod/mini";
import { attempt } from "../../model/attempt.js";
import type { Run } from "../../model/events.js";
import { childPath, LOCAL_FOLDER } from "../../model/paths.js";
import { NAMED_RESULTS, type NamedResult } from "../../model/proof.js";
import { readRegularFile } from "../../repo/files.js";
import { writeFile } from "../disk/write.js";

const FILE = childPath(LOCAL_FOLDER, "last-results.json");

const schema = z.object({ key: z.string(), results: z.array(z.tuple([z.string(), z.enum(NAMED_RESULTS)])) });

const keyOf = ({ tree, commands, tests }: Run): string =>
  JSON.stringify([tree, tests?.baseTree, commands.map(({ command, milliseconds }) => [command, milliseconds])]);

export function keepResults(root: string, run: Run, results: ReadonlyMap<string, NamedResult>): void {
  writeFile(root, FILE, JSON.stringify({ key: keyOf(run), results: [...results] }));
}

/** Undefined unless they are of this very run. */
export function keptResults(root: string, run: Run): Map<string, NamedResult> | undefined {
  const kept = attempt(() => z.parse(schema, JSON.parse(String(readRegularFile(root, FILE)))));
  return kept?.key === keyOf(run) ? new Map(kept.results) : undefined;
}
