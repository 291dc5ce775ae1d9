// Joins the modules into the code map: what each file imports, what it refers to, and what imports it.
import type { CodeFile, CodeMap, Module, Package, Reference } from "../../model/code.js";
import type { RepoPath } from "../../model/paths.js";
import { groupBy, remember } from "../../model/plain-data.js";
import type { ReadListed } from "../../model/source.js";
import { declarationFinder, type FindReference, isPython } from "./names.js";
import { pythonResolver, submodule } from "./resolve-python.js";
import { type Resolver, scriptResolver } from "./resolve-script.js";

/** A URL may hold a token, so only its scheme is kept. */
const withoutAddress = (specifier: string): string => specifier.replace(/(?<=:)\/\/.*|(?<=^data:).*/s, "…");

/** For a file in any language. It remembers its answers. */
function importResolver(paths: readonly RepoPath[], packages: readonly Package[], read: ReadListed): Resolver {
  const listed = new Set<string>(paths);
  const inScript = scriptResolver(listed, packages, read);
  const inPython = pythonResolver(listed, packages);
  const resolverOf = remember((from) => {
    const resolve = isPython(from) ? inPython : inScript;
    return remember((specifier) => resolve(from as RepoPath, specifier));
  });
  return (from, specifier) => resolverOf(from)(specifier);
}

function importsOf({ path, imports }: Module, resolve: Resolver): Pick<CodeFile, "imports" | "outside"> {
  const targets = new Set<RepoPath>();
  const outside = new Set<string>();
  for (const { specifier, name } of imports) {
    const asSubmodule = name ? resolve(path, submodule(specifier, name)) : undefined;
    const target = asSubmodule ?? resolve(path, specifier);
    if (!target) outside.add(withoutAddress(specifier));
    else if (target !== path) targets.add(target);
  }
  return { imports: [...targets].sort(), outside: [...outside].sort() };
}

/** One for each symbol and what it uses. It is a call if any of those uses is. */
function referencesOf(module: Module, findReference: FindReference): Reference[] {
  const references = new Map<string, Reference>();
  for (const use of module.uses) {
    const reference = findReference(module, use);
    if (!reference) continue;
    const key = `${reference.from} ${reference.path} ${reference.symbol}`;
    if (!references.get(key)?.isCall) references.set(key, reference);
  }
  return [...references.values()];
}

function importersOf(files: readonly CodeFile[]): CodeMap["importers"] {
  const edges = files.flatMap(({ path, imports }) => imports.map((target) => ({ path, target })));
  const byTarget = groupBy(edges, ({ target }) => target);
  return new Map([...byTarget].map(([target, incoming]) => [target, incoming.map(({ path }) => path)]));
}

export function linkModules(
  modules: readonly Module[],
  packages: readonly Package[],
  paths: readonly RepoPath[],
  read: ReadListed,
): CodeMap {
  const resolve = importResolver(paths, packages, read);
  const findReference = declarationFinder(modules, resolve);
  const files = modules.map((module): CodeFile => {
    const { path, lines, fault, symbols } = module;
    const { imports, outside } = importsOf(module, resolve);
    return { path, lines, fault, symbols, imports, outside, references: referencesOf(module, findReference) };
  });
  return { packages, files: new Map(files.map((file) => [file.path, file])), importers: importersOf(files) };
}
