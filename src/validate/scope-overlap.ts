// Finds a path that two scopes both allow, by building one that fits a pattern from each.
import { TASKS_FOLDER } from "../model/task-folder.js";
import { expandBraces, tidyPattern } from "./path-patterns.js";
import type { Scope } from "./scope.js";

const FILLER = "x";

/** The shortest fit for a final `**` is the folder itself, which may be no match, so a path below it is tried too. */
const withFileBelow = (segments: string[]): string[][] =>
  segments.at(-1) === "**" ? [segments, [...segments.slice(0, -1), "*", "**"]] : [segments];

function segmentLists(scope: Scope): string[][] {
  return scope.targets
    .flatMap(({ patterns }) => patterns)
    .flatMap((written) =>
      expandBraces(tidyPattern(written)).map((pattern) => {
        const isFolder = written.endsWith("/") || !/[*?]|[^/]\.\w+$/.test(pattern);
        return [...pattern.split("/").filter((segment) => segment && segment !== "."), ...(isFolder ? ["**"] : [])];
      }),
    )
    .flatMap(withFileBelow);
}

/** The shortest sequence that fits both patterns, where `many` stands for any run of items and `merge` fits two items. */
function common(
  left: readonly string[],
  right: readonly string[],
  many: string,
  merge: (one: string, other?: string) => string | undefined,
): string[] | undefined {
  const dead = new Set<number>();
  function from(at: number, other: number): string[] | undefined {
    const [a, b] = [left[at], right[other]];
    if (a === undefined && b === undefined) return [];
    const key = at * (right.length + 1) + other;
    if (dead.has(key)) return undefined;
    dead.add(key);
    const then = (item: string | undefined, next: number, otherNext: number): string[] | undefined => {
      const rest = item === undefined ? undefined : from(next, otherNext);
      return rest && [item ?? "", ...rest];
    };
    if (a === many || b === many) {
      const skipped = (a === many ? from(at + 1, other) : undefined) ?? (b === many ? from(at, other + 1) : undefined);
      if (skipped || a === b || a === undefined || b === undefined) return skipped;
      return a === many ? then(merge(b), at, other + 1) : then(merge(a), at + 1, other);
    }
    return a === undefined || b === undefined ? undefined : then(merge(a, b), at + 1, other + 1);
  }
  return from(0, 0);
}

function mergeCharacters(one: string, other = "?"): string | undefined {
  if (one === "?") return other === "?" ? FILLER : other;
  return other === "?" || other === one ? one : undefined;
}

function mergeSegments(one: string, other = "*"): string | undefined {
  const characters = common([...one], [...other], "*", mergeCharacters);
  return characters && (characters.join("") || FILLER);
}

export function findOverlap(left: Scope, right: Scope): string | undefined {
  const others = segmentLists(right);
  for (const one of segmentLists(left)) {
    for (const other of others) {
      const stem = common(one, other, "**", mergeSegments);
      const candidates = stem ? [[...stem, FILLER], stem].map((segments) => segments.join("/")) : [];
      const shared = candidates.find(
        (path) =>
          path &&
          !path.startsWith(`${TASKS_FOLDER}/`) &&
          [left, right].every((scope) => scope.permission(path) === "allowed"),
      );
      if (shared) return stem?.join("/") || "**";
    }
  }
  return undefined;
}
