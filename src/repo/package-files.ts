// The files that ship in this package: templates, the built theme and notices.
import { readFileSync } from "node:fs";
import { join } from "node:path";

// This file, and the bundle that it becomes part of, both lie two folders down.
const packageFolder = join(import.meta.dirname, "../..");

export const packagePath = (path: string): string => join(packageFolder, path);
export const readPackageFile = (path: string): string => readFileSync(packagePath(path), "utf8");
export const packageVersion = (): string => JSON.parse(readPackageFile("package.json")).version;
