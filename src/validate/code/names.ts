// Follows each use of a name to its declaration, through imports and re-exports.
import type { CodeSymbol, Module, Reference } from "../../model/code.js";
import type { RepoPath } from "../../model/paths.js";
import { remember } from "../../model/plain-data.js";
import { submodule } from "./resolve-python.js";
import type { Resolver } from "./resolve-script.js";
import { starFinder } from "./stars.js";

/** A declaration, or a module. A Python package may be a bare folder, so a module keeps how it was named. */
type Meaning =
  | { readonly path: RepoPath; readonly symbol: CodeSymbol }
  | { readonly path?: RepoPath; readonly from: Module; readonly specifier: string };

type Use = Module["uses"][number];

/** Undefined for a name that leads to no file of the repository. */
export type FindReference = (module: Module, use: Use) => Reference | undefined;

const CALLABLE = new Set(["function", "class", "method", "constant"]);

export const isPython = (path: string): boolean => path.endsWith(".py");

/** `export *` leaves out the default export, and Python's `import *` the names that start with `_`. */
function isPassedOnByStar(module: Module, name: string): boolean {
  if (name === "default") return false;
  return module.exports !== undefined || !name.startsWith("_");
}

export function declarationFinder(modules: readonly Module[], resolve: Resolver): FindReference {
  const byPath = new Map<string | undefined, Module>(modules.map((module) => [module.path, module]));
  const symbolsOf = remember((path) => new Map(byPath.get(path)?.symbols.map((symbol) => [symbol.name, symbol])));
  const moduleAt = (from: Module, specifier: string): Meaning => ({
    path: resolve(from.path, specifier),
    from,
    specifier,
  });
  const starsWith = starFinder(modules, (from, specifier) => byPath.get(resolve(from.path, specifier)));
  const known = new Map<string, Meaning | undefined>();

  function declaredOrImported(module: Module, name: string): Meaning | undefined {
    const symbol = symbolsOf(module.path).get(name);
    if (symbol) return { path: module.path, symbol };
    const binding = module.bindings.get(name);
    if (!binding) return undefined;
    const imported = moduleAt(module, binding.specifier);
    return binding.name ? memberOf(imported, binding.name) : imported;
  }

  /** What a name means inside a module. */
  function local(module: Module, name: string): Meaning | undefined {
    const key = `${module.path} ${name}`;
    if (known.has(key)) return known.get(key);
    // Re-exports may go round in a circle.
    known.set(key, undefined);
    const meaning = declaredOrImported(module, name);
    known.set(key, meaning);
    return meaning;
  }

  /** What a module itself exports under a name. A Python module has no `exports`, and exports every name. */
  function exported(module: Module, name: string): Meaning | undefined {
    const localName = module.exports ? module.exports.get(name) : name;
    return localName ? local(module, localName) : undefined;
  }

  /** What a module gets under a name from its `export * from` or `from … import *`. */
  function starred(module: Module, name: string, seen = new Set([module])): Meaning | undefined {
    if (!isPassedOnByStar(module, name)) return undefined;
    for (const next of starsWith(module, name)) {
      if (seen.has(next)) continue;
      seen.add(next);
      const found = exported(next, name) ?? starred(next, name, seen);
      if (found) return found;
    }
    return undefined;
  }

  function memberOf(owner: Meaning, name: string): Meaning | undefined {
    if ("symbol" in owner) {
      const symbol = symbolsOf(owner.path).get(`${owner.symbol.name}.${name}`);
      return symbol && { path: owner.path, symbol };
    }
    const module = byPath.get(owner.path);
    const found = module && (exported(module, name) ?? starred(module, name));
    if (found || !isPython(owner.from.path)) return found;
    // In Python, `a.b` may be the module `b` in the package `a`.
    const below = moduleAt(owner.from, submodule(owner.specifier, name));
    const ownerIsBareFolder = !owner.path;
    return below.path || ownerIsBareFolder ? below : undefined;
  }

  /** Follows `a.b.c` as far as it is known. It is exact if that is all the way. */
  function follow(module: Module, dottedName: string): { meaning?: Meaning; isExact: boolean } {
    const [root = "", ...members] = dottedName.split(".");
    let meaning = local(module, root);
    // Only Python's `import *` brings names into the module itself.
    if (!module.exports) meaning ??= starred(module, root);
    if (!meaning) {
      // A name that its module does not declare still makes that module a dependency.
      const binding = module.bindings.get(root);
      return { meaning: binding && moduleAt(module, binding.specifier), isExact: false };
    }
    for (const member of members) {
      const next = memberOf(meaning, member);
      if (!next) return { meaning, isExact: false };
      meaning = next;
    }
    return { meaning, isExact: true };
  }

  return (module, use) => {
    const { meaning, isExact } = follow(module, use.name);
    if (!meaning?.path) return undefined;
    const symbol = "symbol" in meaning ? meaning.symbol : undefined;
    const isCall = use.isCall && isExact && CALLABLE.has(symbol?.kind ?? "");
    return { from: use.from, path: meaning.path, symbol: symbol?.name ?? "", isCall };
  };
}
