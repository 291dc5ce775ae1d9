// Shapes that are source files.
import type { PlaneFile } from "../files.js";
import { times } from "../plane/random.js";

const MANIFEST: PlaneFile = ["package.json", '{ "name": "features" }\n'];

/** Twenty files a folder, three folders down. Each has three symbols, and calls the two files before it. */
export function sourceFiles(size: number): PlaneFile[] {
  const stemOf = (at: number): string => `area-${Math.floor(at / 20)}/module-${at}`;
  const sources = times(size, (at): PlaneFile => {
    const used = [at - 1, at - 2].filter((other) => other >= 0);
    const lines = [
      ...used.map((other) => `import { total${other} } from "../${stemOf(other)}.js";`),
      `export interface Options${at} { rate: number }`,
      `const scale = (amount: number) => amount * ${at};`,
      `export function total${at}(): number { return scale(Math.max(${used.map((other) => `total${other}()`)})); }`,
    ];
    return [`src/features/${stemOf(at)}.ts`, `${lines.join("\n")}\n`];
  });
  return [MANIFEST, ...sources];
}

/** One file exports all the others, and each of those imports from it. */
export function indexFile(size: number): PlaneFile[] {
  const exports = times(size, (at) => `export * from "./part-${at}.js";\n`);
  const parts = times(size, (at): PlaneFile => {
    const next = `part${(at + 1) % size}`;
    return [`src/part-${at}.ts`, `import { ${next} } from "./index.js";\nexport const part${at} = () => ${next}();\n`];
  });
  return [MANIFEST, ["src/index.ts", exports.join("")], ...parts];
}
