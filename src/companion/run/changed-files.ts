// Hands a sensor the files that set it off. They go in a file, so that no name is ever part of a shell's line.

import { unique } from "../../model/plain-data.js";
import type { FiredSensor } from "../../model/policy.js";
import { realPath } from "../../repo/files.js";
import { scratchFolders } from "../../repo/scratch.js";

/** Files that have been deleted are left out. A command that is no sensor's gets no variable. */
export async function withChangedFiles<Value>(
  root: string,
  sensors: readonly FiredSensor[],
  work: (env: Record<string, string>) => Promise<Value>,
): Promise<Value> {
  if (sensors.length === 0) return work({});
  const files = unique(sensors.flatMap((sensor) => sensor.files));
  const present = files.filter((path) => realPath(root, path) && !path.includes("\n"));
  // A name that starts with a hyphen would be taken for an option.
  const lines = present.map((path) => `${path.replace(/^-/, "./-")}\n`);
  const scratch = scratchFolders();
  try {
    return await work({ CASEFILE_CHANGED: scratch.write(lines.join("")) });
  } finally {
    scratch.removeAll();
  }
}
