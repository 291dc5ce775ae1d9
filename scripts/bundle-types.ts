// Builds dist/types: the declarations that the library's entry reaches, which must need no package but Node's types.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";

/** tsc writes a declaration for every module here, and few of them describe the library. */
const EMITTED = "dist/all-types";
const SHIPPED = "dist/types";
/** Some of the library's types are inferred from zod schemas. A copy of zod's declarations is far smaller than zod. */
const ZOD = "node_modules/zod";
const ZOD_COPY = `${SHIPPED}/zod`;
const TSC = "node_modules/typescript/bin/tsc";

const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll("\\", "/");

/** Copies a declaration of ours, with its imports of zod leading to the copy. */
function shipOwn(file: string): void {
  const target = posix.join(SHIPPED, pathFrom(EMITTED, file));
  const zodEntry = `./${pathFrom(dirname(target), ZOD_COPY)}/mini/index.cjs`;
  cpSync(file, target);
  writeFileSync(target, readFileSync(file, "utf8").replaceAll('"zod/mini"', `"${zodEntry}"`));
}

/** The entry, and every declaration that it imports, however indirectly. */
function listFiles(entry: string): string[] {
  const command = [TSC, "--ignoreConfig", "--listFilesOnly", "--noLib", "--module", "nodenext", entry];
  const lines = execFileSync(process.execPath, command, { encoding: "utf8" }).trim().split(/\r?\n/);
  return lines.map((file) => pathFrom(".", file));
}

for (const folder of [EMITTED, SHIPPED]) rmSync(folder, { recursive: true, force: true });
execFileSync(process.execPath, [TSC, "-p", "tsconfig.types.json", "--outDir", EMITTED], { stdio: "inherit" });
for (const file of listFiles(`${EMITTED}/index.d.ts`)) {
  if (file.startsWith(`${EMITTED}/`)) shipOwn(file);
  else if (file.startsWith(`${ZOD}/`)) cpSync(file, join(ZOD_COPY, pathFrom(ZOD, file)));
}
rmSync(EMITTED, { recursive: true });

const outside = listFiles(`${SHIPPED}/index.d.ts`).find((file) => !file.startsWith(`${SHIPPED}/`));
if (outside) throw new Error(`The library's types need ${outside}, which its users do not have.`);
