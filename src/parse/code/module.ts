// A source file to its module. One that cannot be parsed is kept, empty, with the reason.
import { languageOf, type Module } from "../../model/code.js";
import { LIMITS } from "../../model/limits.js";
import type { SourceFile } from "../../model/source.js";
import { decode } from "../source.js";
import { ModuleBuilder, Unparsed } from "./module-builder.js";

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

function lineAt(starts: readonly number[], offset: number): number {
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}

export async function parseModule(file: SourceFile, readPythonGrammar: () => Uint8Array): Promise<Module> {
  const { path, text, diagnostics } = decode(file);
  const starts = lineStarts(text);
  const lines = starts.length - Number(starts.at(-1) === text.length);
  try {
    if (diagnostics[0] && !text) throw new Unparsed(diagnostics[0].message);
    if (text.length > LIMITS.codeCharacters) throw new Unparsed("It is too large to index.");
    if (languageOf(path) === "python")
      return await (await import("./python.js")).indexPython(path, text, lines, readPythonGrammar);
    return (await import("./script.js")).indexScript(path, text, lines, (offset) => lineAt(starts, offset));
  } catch (error) {
    if (!(error instanceof Unparsed || error instanceof RangeError)) throw error;
    const fault = error instanceof Unparsed ? error.message : "It is nested too deeply to index.";
    return { ...new ModuleBuilder().finish(path, lines), fault };
  }
}
