// Holds every source file to the rules in import-rules.ts.
import { readdirSync, readFileSync } from "node:fs";
import { importFaults, WRITERS } from "./import-rules.js";

function sourcesIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  return names.map((name) => `${folder}/${name.replaceAll("\\", "/")}`);
}

const files = ["src", "theme"].flatMap(sourcesIn);
const faults = files.flatMap((path) => importFaults(path, readFileSync(path, "utf8")));
for (const writer of Object.keys(WRITERS)) {
  if (!files.includes(writer)) faults.push(`${writer} is listed as a writer, and does not exist`);
}

if (faults.length > 0) {
  console.log(faults.join("\n"));
  process.exitCode = 1;
} else {
  console.log(`Imports point one way in ${files.length} files, and only the companion can change a source.`);
}
