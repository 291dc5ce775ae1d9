// A source file to its module. One that cannot be parsed is kept, empty, with the reason.
import { languageOf, type Module } from "../../model/code.js";
import { LIMITS } from "../../model/limits.js";
import { lineIndex } from "../../model/line-index.js";
import type { SourceFile } from "../../model/source.js";
import { decode } from "../source.js";
import { CannotIndex, ModuleBuilder } from "./module-builder.js";

export async function parseModule(file: SourceFile, readPythonGrammar: () => Uint8Array): Promise<Module> {
  const { path, text, diagnostics } = decode(file);
  const positionAt = lineIndex(text);
  const lineAt = (offset: number): number => positionAt(offset).line;
  const lines = text ? lineAt(text.length - 1) : 0;
  const skipped = (fault: string): Module => ({ ...new ModuleBuilder().finish(path, lines), fault });

  const [unreadable] = diagnostics;
  if (unreadable) return skipped(unreadable.message);
  if (text.length > LIMITS.codeCharacters) return skipped("It is too large to index.");
  try {
    if (languageOf(path) === "python") {
      const { indexPython } = await import("./python.js");
      return await indexPython(path, text, lines, readPythonGrammar);
    }
    const { indexScript } = await import("./script.js");
    return indexScript(path, text, lines, lineAt);
  } catch (error) {
    if (error instanceof CannotIndex) return skipped(error.message);
    if (error instanceof RangeError) return skipped("It is nested too deeply to index.");
    throw error;
  }
}
