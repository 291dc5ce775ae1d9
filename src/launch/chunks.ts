// Runs the bundle a chunk at a time, so that the code which a command does not import is never read.
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";
import type { BundleFile } from "./bundle-file.js";

const ROOT_CHUNK = "./program.js";

export interface RunningBundle {
  readonly exports: unknown;
  /** The chunks that have run so far, by name. */
  readonly scripts: ReadonlyMap<string, Script>;
}

/** `compiled` has V8's code for some chunks, by name. */
export function runBundle(bundle: BundleFile, compiled?: ReadonlyMap<string, Buffer>): RunningBundle {
  const scripts = new Map<string, Script>();
  const loaded = new Map<string, object>();
  const requireOutside = createRequire(bundle.path);
  const folder = dirname(bundle.path);

  function load(name: string): object {
    const chunk = bundle.read(name);
    if (!chunk) return requireOutside(name);
    const options = { filename: bundle.path, lineOffset: chunk.line, cachedData: compiled?.get(name) };
    const script = new Script(chunk.source, options);
    scripts.set(name, script);
    return script.runInThisContext()(requireNow, importLater, bundle.path, folder) ?? {};
  }

  function requireNow(name: string): object {
    const exports = loaded.get(name) ?? load(name);
    loaded.set(name, exports);
    return exports;
  }

  /** Node can require an ES module, and code that V8 has cached cannot import one. */
  async function importLater(name: string): Promise<object> {
    // The chunk that asks may itself be still loading.
    await undefined;
    const exports = requireNow(name);
    return scripts.has(name) ? exports : { default: exports, ...exports };
  }

  return { exports: requireNow(ROOT_CHUNK), scripts };
}
