// What depends on some files, or on a symbol.
import type { CodeMap } from "../../model/code.js";
import { groupBy, unique } from "../../model/collections.js";
import type { RepoPath } from "../../model/paths.js";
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

function spread<Key>(seeds: readonly Key[], next: (key: Key) => readonly Key[]): Map<Key, number> {
  const distances = new Map(seeds.map((seed) => [seed, 0]));
  for (const [key, distance] of distances)
    for (const other of next(key)) if (!distances.has(other)) distances.set(other, distance + 1);
  return distances;
}

function summarise({ packages }: CodeMap, distances: ReadonlyMap<RepoPath, number>, users: Impact["users"]): Impact {
  const paths = [...distances.keys()];
  return {
    users,
    files: [...distances].flatMap(([path, distance]) =>
      distance > 0 && !TEST_FILE.test(path) ? { path, distance } : [],
    ),
    tests: paths.filter((path) => TEST_FILE.test(path) && !/\.(?:md|json|ya?ml)$/.test(path)).sort(),
    packages: withDependents(packages, unique(paths.flatMap((path) => ownersOf(packages, path)))).map(
      ({ name }) => name,
    ),
  };
}

export const impactOfFiles = (code: CodeMap, paths: readonly RepoPath[]): Impact =>
  summarise(
    code,
    spread(paths, (path) => code.importers.get(path) ?? []),
    [],
  );

/** Code at a module's top level runs for all who import it, and whoever takes a module whole may use any of it. */
export function impactOfSymbol(code: CodeMap, start: Declared): Impact {
  const keyOf = (path: string, symbol: string): string => `${path}\0${symbol}`;
  const usersOf = groupBy(
    [...code.files.values()].flatMap(({ path, references }) =>
      references.map((reference) => ({ user: path, reference })),
    ),
    ({ reference }) => keyOf(reference.path, reference.symbol),
  );
  const reached = spread([keyOf(start.path, start.symbol)], (key) => {
    const [path = "", symbol] = key.split("\0");
    const users = [key, keyOf(path, "")].flatMap((used) => usersOf.get(used) ?? []);
    const importers = symbol ? [] : (code.importers.get(path as RepoPath) ?? []);
    return [
      ...users.map(({ user, reference }) => keyOf(user, reference.from)),
      ...importers.map((user) => keyOf(user, "")),
    ];
  });
  const distances = new Map<RepoPath, number>();
  for (const [key, distance] of reached) {
    const path = key.slice(0, key.indexOf("\0")) as RepoPath;
    if (!distances.has(path)) distances.set(path, distance);
  }
  const direct = usersOf.get(keyOf(start.path, start.symbol)) ?? [];
  return summarise(
    code,
    distances,
    direct.map(({ user, reference }) => ({ path: user, symbol: reference.from, isCall: reference.isCall })),
  );
}
