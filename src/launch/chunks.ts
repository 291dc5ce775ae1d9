// Runs the bundle a chunk at a time, so that V8 never reads the code that a command does not import.
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";

/** Starts a chunk. Its name and the number of its line follow. */
export const CHUNK_MARK = "\n//#chunk ";
const ROOT_CHUNK = "./program.js";

export interface RunningBundle {
  readonly exports: unknown;
  /** The chunks that have run so far, by name. */
  readonly scripts: ReadonlyMap<string, Script>;
}

/** `file` is where `source` was read. `compiled` has V8's code for some chunks, by name. */
export function runBundle(file: string, source: string, compiled?: ReadonlyMap<string, Buffer>): RunningBundle {
  const chunks = new Map(source.split(CHUNK_MARK).map((chunk) => [chunk.slice(0, chunk.indexOf(" ")), chunk]));
  const scripts = new Map<string, Script>();
  const loaded = new Map<string, object>();
  const requireOutside = createRequire(file);
  const folder = dirname(file);

  function runChunk(name: string, chunk: string): object {
    const codeStart = chunk.indexOf("\n");
    const lineOffset = Number(chunk.slice(name.length, codeStart));
    const script = new Script(chunk.slice(codeStart), { filename: file, lineOffset, cachedData: compiled?.get(name) });
    scripts.set(name, script);
    return script.runInThisContext()(requireNow, importLater, file, folder) ?? {};
  }

  function requireNow(name: string): object {
    let exports = loaded.get(name);
    if (!exports) {
      const chunk = chunks.get(name);
      exports = chunk ? runChunk(name, chunk) : (requireOutside(name) as object);
      loaded.set(name, exports);
    }
    return exports;
  }

  /** Node can require an ES module, and code that V8 has cached cannot import one. */
  async function importLater(name: string): Promise<object> {
    // The chunk that asks may itself be still loading.
    await undefined;
    const exports = requireNow(name);
    return chunks.has(name) ? exports : { default: exports, ...exports };
  }

  return { exports: requireNow(ROOT_CHUNK), scripts };
}
