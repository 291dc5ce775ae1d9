// A log only grows, so its committed versions repeat one another. This knows most of them by their ids, without reading them.

import type { Log } from "../../model/log.js";
import type { RepoPath } from "../../model/paths.js";
import { LOG_FILE } from "../../model/task-folder.js";
import { parseLog } from "../../parse/log.js";
import { decode } from "../../parse/source.js";
import { type Blobs, isBlobOf } from "../../repo/blobs.js";

/** To read so many costs less than to ask git for their sizes. */
const FEW_VERSIONS = 4;

/** By blob id. */
export type LogVersions = ReadonlyMap<string, Log>;

/** For each start of the file that is only whole events, its length in bytes and how many they are. */
function eventCounts(bytes: Buffer, text: string, { events }: Log): Map<number, number> {
  const counts = new Map<number, number>();
  const lines = text.split("\n");
  const asStored = bytes.toString("latin1").split("\n");
  // A carriage return on its own ends a line of the text too.
  if (asStored.length !== lines.length) return counts;
  let length = 0;
  let count = 0;
  for (const [at, stored] of asStored.entries()) {
    length += stored.length + 1;
    if (lines[at]?.trim()) count++;
    if (count > events.length) break;
    counts.set(length, count);
  }
  return counts;
}

/** The versions that are, byte for byte, a start of the longest. Any other must be read. */
function startsOf(longest: Buffer, task: string, sizes: ReadonlyMap<string, number>): LogVersions {
  const { text } = decode({ path: LOG_FILE as RepoPath, bytes: longest });
  const log = parseLog(text, task);
  const counts = eventCounts(longest, text, log);
  const starts = new Map<string, Log>();
  for (const [blob, size] of sizes) {
    const count = counts.get(size);
    if (count === undefined || !isBlobOf(blob, longest.subarray(0, size))) continue;
    starts.set(blob, { events: log.events.slice(0, count) });
  }
  return starts;
}

/** `blobsByTask` has the blob id of every version of each task's log. */
export async function recogniseLogs(
  blobs: Blobs,
  blobsByTask: ReadonlyMap<string, readonly string[]>,
): Promise<Map<string, LogVersions>> {
  const long = [...blobsByTask].filter(([, versions]) => versions.length > FEW_VERSIONS);
  const allSizes = await blobs.sizes(long.flatMap(([, versions]) => versions));
  const sizeOf = (blob: string): number => allSizes.get(blob) ?? 0;
  const recognised = new Map<string, LogVersions>();
  for (const [task, versions] of long) {
    const longest = versions.reduce((one, other) => (sizeOf(other) > sizeOf(one) ? other : one));
    const bytes = (await blobs.read([longest])).get(longest);
    const sizes = new Map(versions.map((blob) => [blob, sizeOf(blob)]));
    if (bytes instanceof Buffer) recognised.set(task, startsOf(bytes, task, sizes));
  }
  return recognised;
}
