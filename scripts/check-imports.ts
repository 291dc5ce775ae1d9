// Holds every source file to the rules in import-rules.ts.
import { readdirSync, readFileSync } from "node:fs";
import { GRANTS, importFaults } from "./import-rules.js";

function sourcesIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  return names.map((name) => `${folder}/${name.replaceAll("\\", "/")}`);
}

const files = ["src", "theme"].flatMap(sourcesIn);
const faults = files.flatMap((path) => importFaults(path, readFileSync(path, "utf8")));
for (const path of Object.keys(GRANTS)) {
  if (!files.includes(path)) faults.push(`${path} has a grant, and does not exist`);
}

if (faults.length > 0) {
  console.log(faults.join("\n"));
  process.exitCode = 1;
} else {
  console.log(`Imports point one way in ${files.length} files, and the reader reaches nothing of the companion.`);
}
