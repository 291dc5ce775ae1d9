// A source file's bytes to its module and its share of the search index.
import { readFileSync } from "node:fs";
import type { SourceFile } from "../../model/source.js";
import { parseModule } from "../../parse/code/module.js";
import { packagePath } from "../../repo/package-files.js";
import { indexPage } from "../../search/page-index.js";
import type { ParsedUnit } from "./parsed-unit.js";

export async function parseCode(file: SourceFile | undefined): Promise<ParsedUnit> {
  if (!file) return {};
  const module = await parseModule(file, () => readFileSync(packagePath("dist/python.wasm")));
  const sections = module.symbols.map(({ name, kind }) => ({ anchor: name, heading: name, text: kind }));
  return {
    module,
    index: indexPage({ keywords: [file.path], sections }),
  };
}
