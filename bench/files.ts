// Writes generated files into a folder, and removes them.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A path from the root of the plane, and the file's content. */
export type PlaneFile = readonly [path: string, content: string | Buffer];

export function writeFiles(root: string, files: Iterable<PlaneFile>): void {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

export function remove(...paths: string[]): void {
  for (const path of paths) rmSync(path, { recursive: true, force: true });
}
