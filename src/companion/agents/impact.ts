// What depends on some files, or on a symbol.
import type { CodeMap } from "../../model/code.js";
import type { RepoPath } from "../../model/paths.js";
import { groupBy, unique } from "../../model/plain-data.js";
import { ownersOf, withDependents } from "../../validate/code/affected.js";

const TEST_FILE = /(?:^|\/)(?:tests?|__tests__|spec)\/|[._](?:test|spec)\.\w+$|(?:^|\/)test_[^/]*\.py$/;

export interface Declared {
  readonly path: RepoPath;
  readonly symbol: string;
}

export interface Impact {
  /** The declarations that use it themselves. */
  readonly users: readonly (Declared & { readonly isCall: boolean })[];
  /** Nearest first. */
  readonly files: readonly { readonly path: RepoPath; readonly distance: number }[];
  readonly tests: readonly RepoPath[];
  readonly packages: readonly string[];
}

/** All that can be reached from `seeds`, nearest first, each with its number of steps. */
function distancesFrom<Key>(seeds: readonly Key[], next: (key: Key) => readonly Key[]): Map<Key, number> {
  const distances = new Map(seeds.map((seed) => [seed, 0]));
  // The loop also visits the entries that it adds.
  for (const [key, distance] of distances) {
    for (const other of next(key)) if (!distances.has(other)) distances.set(other, distance + 1);
  }
  return distances;
}

function summarise({ packages }: CodeMap, distances: ReadonlyMap<RepoPath, number>, users: Impact["users"]): Impact {
  const paths = [...distances.keys()];
  const reached = [...distances].map(([path, distance]) => ({ path, distance }));
  const owners = unique(paths.flatMap((path) => ownersOf(packages, path)));
  return {
    users,
    files: reached.filter(({ path, distance }) => distance > 0 && !TEST_FILE.test(path)),
    tests: paths.filter((path) => TEST_FILE.test(path) && !/\.(?:md|json|ya?ml)$/.test(path)).sort(),
    packages: withDependents(packages, owners).map(({ name }) => name),
  };
}

export function impactOfFiles(code: CodeMap, paths: readonly RepoPath[]): Impact {
  const distances = distancesFrom(paths, (path) => code.importers.get(path) ?? []);
  return summarise(code, distances, []);
}

/** Code at a module's top level runs for all who import it, and whoever takes a module whole may use any of it. */
export function impactOfSymbol(code: CodeMap, start: Declared): Impact {
  // The empty symbol stands for a whole module.
  const keyOf = (path: string, symbol: string): string => `${path}\0${symbol}`;
  const uses = [...code.files.values()].flatMap(({ path, references }) =>
    references.map((reference) => ({ user: path, reference })),
  );
  const usesOf = groupBy(uses, ({ reference }) => keyOf(reference.path, reference.symbol));

  function dependentsOf(key: string): string[] {
    const [path = "", symbol] = key.split("\0");
    const found = [key, keyOf(path, "")].flatMap((used) => usesOf.get(used) ?? []);
    const importers = symbol ? [] : (code.importers.get(path as RepoPath) ?? []);
    return [
      ...found.map(({ user, reference }) => keyOf(user, reference.from)),
      ...importers.map((user) => keyOf(user, "")),
    ];
  }

  const startKey = keyOf(start.path, start.symbol);
  const distances = new Map<RepoPath, number>();
  for (const [key, distance] of distancesFrom([startKey], dependentsOf)) {
    const path = key.slice(0, key.indexOf("\0")) as RepoPath;
    if (!distances.has(path)) distances.set(path, distance);
  }
  const direct = usesOf.get(startKey) ?? [];
  const users = direct.map(({ user, reference }) => ({ path: user, symbol: reference.from, isCall: reference.isCall }));
  return summarise(code, distances, users);
}
