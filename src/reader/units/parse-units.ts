// Brings the parsed units up to date. There are two ways to reuse a cached one: if its files' signature is the same,
// they are not even read, and if the hash of what is read is the same, they are not parsed.
import type { RepoPath } from "../../model/paths.js";
import type { Progress } from "../../model/progress.js";
import type { Unit } from "../../project/units.js";
import type { CachedUnit, Units } from "../cache.js";
import { haveSameOutline } from "./outline.js";
import type { Batch, UnitJob, UnitResult } from "./parse-batch.js";
import { statUnit } from "./signature.js";
import { type KeepThread, parseBatches } from "./workers.js";

const BATCH_SIZE = 8;

function isUntouched(root: string, unit: Unit, { signature }: CachedUnit): boolean {
  return signature !== "" && signature === statUnit(root, unit).signature;
}

function inBatches(root: string, draw: boolean, jobs: readonly UnitJob[]): Batch[] {
  const batches: Batch[] = [];
  for (let at = 0; at < jobs.length; at += BATCH_SIZE)
    batches.push({ root, draw, jobs: jobs.slice(at, at + BATCH_SIZE) });
  return batches;
}

function updated(known: CachedUnit | undefined, { signature, hash, parsed }: UnitResult): CachedUnit {
  if (known && !parsed) {
    // The cache tells what has changed by the objects themselves, so one that is still right is kept.
    return known.signature === signature ? known : { ...known, signature };
  }
  const keepsOutline = known && parsed && haveSameOutline(known.parsed, parsed);
  return { signature, hash, outline: keepsOutline ? known.outline : hash, parsed: parsed ?? {} };
}

/** `parsed` is how many had to be parsed. */
export async function parseUnits(
  root: string,
  wanted: readonly Unit[],
  cached: Units,
  {
    draw,
    progress,
    keepThread,
  }: { readonly draw: boolean; readonly progress?: Progress; readonly keepThread?: KeepThread },
): Promise<{ units: Units; parsed: number }> {
  const units = new Map<RepoPath, CachedUnit>();
  const jobs: UnitJob[] = [];
  for (const unit of wanted) {
    const known = cached.get(unit.path);
    if (known && isUntouched(root, unit, known)) units.set(unit.path, known);
    else jobs.push({ unit, cachedHash: known?.hash });
  }
  let parsed = 0;
  function receive(results: readonly UnitResult[]): void {
    for (const result of results) {
      if (result.parsed) parsed++;
      units.set(result.path, updated(cached.get(result.path), result));
    }
    progress?.("Reading", units.size, wanted.length);
  }
  await parseBatches(inBatches(root, draw, jobs), receive, keepThread);
  return { units, parsed };
}
