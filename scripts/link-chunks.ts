// Joins the bundler's chunks into the one file that src/launch/chunks.ts runs. V8 caches scripts and not modules, so each
// chunk becomes a function that returns its exports.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Metafile, OutputFile } from "esbuild";
import { type Program, parseSync, type Span, type StaticImport, Visitor } from "oxc-parser";
import { type BundleContents, type ChunkPlace, MOST_HEADING_BYTES } from "../src/launch/bundle-file.js";

type Statement = Program["body"][number];

const HASH_LENGTH = 16;

interface Edit extends Span {
  readonly text: string;
}

/** The launcher reads the bundle as Latin-1, which is quickest. Only regular expressions and comments need escaping. */
function toAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function importAsRequire({ start, end, moduleRequest, entries }: StaticImport): Edit {
  const call = `require(${JSON.stringify(moduleRequest.value)})`;
  // Only Node's own modules are imported by their default, which is all of the module.
  const named = entries.filter(({ importName }) => importName.name && importName.name !== "default");
  const whole = entries.filter((entry) => !named.includes(entry));
  const keys = named.map(({ importName, localName }) => `${importName.name}:${localName.value}`);
  const patterns = whole.map(({ localName }) => localName.value);
  if (keys.length > 0) patterns.push(`{${keys.join(",")}}`);
  const declarations = patterns.map((pattern) => `const ${pattern}=${call};`);
  return { start, end, text: declarations.join("") || `${call};` };
}

/** The bundler gives a chunk at most one export statement, after all its code. */
function exportAsReturn(statement: Statement, source: string): Edit[] {
  const { start, end } = statement;
  const textOf = (span: Span): string => source.slice(span.start, span.end);
  if (statement.type === "ExportDefaultDeclaration")
    return [
      { start, end: statement.declaration.start, text: "return{default:" },
      { start: statement.declaration.end, end, text: "};" },
    ];
  if (statement.type !== "ExportNamedDeclaration") return [];
  const keys = statement.specifiers.map(({ exported, local }) => `${textOf(exported)}:${textOf(local)}`);
  return [{ start, end, text: `return{${keys.join(",")}};` }];
}

/**
 * Node 20 gives each object made by `{...a, b}` a hidden class of its own. That is ten times slower, and slows all code
 * that reads the object. It does not if something else is spread first.
 */
function quickSpreads(program: Program): Edit[] {
  const edits: Edit[] = [];
  new Visitor({
    ObjectExpression({ properties: [first, second] }) {
      if (first?.type === "SpreadElement" && second)
        edits.push({ start: first.start, end: first.start, text: "...null," });
    },
  }).visit(program);
  return edits;
}

function asFunction(name: string, source: string): string {
  const { program, module } = parseSync(name, source, { sourceType: "module" });
  const edits = [
    ...module.staticImports.map(importAsRequire),
    ...module.dynamicImports.map(({ start }) => ({ start, end: start + "import".length, text: "__import" })),
    ...program.body.flatMap((statement) => exportAsReturn(statement, source)),
    ...quickSpreads(program),
  ];
  let body = source;
  const lastFirst = edits.sort((one, other) => other.start - one.start);
  for (const { start, end, text } of lastFirst) body = body.slice(0, start) + text + body.slice(end);
  return `(function(require,__import,__filename,__dirname){"use strict";${body}\n});`;
}

/** A chunk copies the values that it imports, so it would miss a later assignment. */
function requireConstantExports({ inputs }: Metafile): void {
  const file = Object.keys(inputs).find((input) => /^export let /m.test(readFileSync(input, "utf8")));
  if (file) throw new Error(`${file} has "export let", whose later values no other chunk would see.`);
  // The bundler gives such a module's exports their values only once it is required.
  const imports = Object.values(inputs).flatMap((input) => input.imports);
  const required = imports.find(({ kind, path }) => kind === "require-call" && inputs[path]?.format === "esm");
  if (required) throw new Error(`${required.path} is an ES module, and must be imported rather than required.`);
}

export function linkChunks(files: readonly OutputFile[], metafile: Metafile): string {
  requireConstantExports(metafile);
  const chunks: Record<string, ChunkPlace> = {};
  let code = "";
  let line = 1;
  for (const { path, text } of files) {
    const name = `./${basename(path)}`;
    const source = toAscii(asFunction(name, text));
    chunks[name] = [code.length, source.length, line];
    code += `${source}\n`;
    line += source.split("\n").length;
  }
  const hash = createHash("sha256").update(code).digest("hex").slice(0, HASH_LENGTH);
  const heading = `//${JSON.stringify({ hash, chunks } satisfies BundleContents)}\n`;
  if (heading.length > MOST_HEADING_BYTES) throw new Error("There are too many chunks. Raise MOST_HEADING_BYTES.");
  return heading + code;
}
