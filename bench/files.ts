// Writes generated files into a folder.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A path from the root of the plane, and the file's content. */
export type PlaneFile = readonly [path: string, content: string | Buffer];

export function writeFiles(root: string, files: Iterable<PlaneFile>): void {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}
