// Finds a path that two scopes both allow, by building one that fits a pattern from each.
import { childPath } from "../model/paths.js";
import { rememberFor } from "../model/plain-data.js";
import { TASKS_FOLDER } from "../model/task-folder.js";
import { expandBraces, tidyPattern } from "./path-patterns.js";
import type { Scope } from "./scope.js";

/** What a built path has where any name or character would do. */
const FILLER = "x";

/** The shortest fit for a final `**` is the folder itself, which may be no match, so a path below it is tried too. */
const withFileBelow = (segments: string[]): string[][] =>
  segments.at(-1) === "**" ? [segments, [...segments.slice(0, -1), "*", "**"]] : [segments];

/** Each pattern that a target stands for, as its segments. A folder ends in `**`. */
function segmentListsOf(target: string): string[][] {
  return expandBraces(tidyPattern(target)).map((pattern) => {
    const segments = pattern.split("/").filter((segment) => segment !== "" && segment !== ".");
    const hasWildcardOrExtension = /[*?]|[^/]\.\w+$/.test(pattern);
    const isFolder = target.endsWith("/") || !hasWildcardOrExtension;
    return isFolder ? [...segments, "**"] : segments;
  });
}

const segmentLists = rememberFor(({ targets }: Scope): string[][] => {
  const patterns = targets.flatMap((target) => target.patterns);
  return patterns.flatMap(segmentListsOf).flatMap(withFileBelow);
});

/** Each pattern's segments before its first wildcard. Two patterns overlap only if one's are the start of the other's. */
export function fixedStartsOf(scope: Scope): string[][] {
  return segmentLists(scope).map((segments) => {
    const firstWild = segments.findIndex((segment) => /[*?]/.test(segment));
    return firstWild < 0 ? segments : segments.slice(0, firstWild);
  });
}

/**
 * The shortest sequence that fits both patterns. It serves for a path's segments and for a segment's characters.
 * `anyRun` is the item that stands for any run of items. `merge` gives an item that fits those that it is given.
 */
function shortestFit(
  left: readonly string[],
  right: readonly string[],
  anyRun: string,
  merge: (one: string, other?: string) => string | undefined,
): string[] | undefined {
  // The first fit ends the search, so a pair of places that is reached again has already failed.
  const tried = new Set<number>();

  function fitFrom(leftAt: number, rightAt: number): string[] | undefined {
    const one = left[leftAt];
    const other = right[rightAt];
    if (one === undefined && other === undefined) return [];
    const places = leftAt * (right.length + 1) + rightAt;
    if (tried.has(places)) return undefined;
    tried.add(places);

    // A run is first taken to end here.
    let fit: string[] | undefined;
    if (one === anyRun) fit = fitFrom(leftAt + 1, rightAt);
    if (other === anyRun) fit ??= fitFrom(leftAt, rightAt + 1);
    if (fit || one === undefined || other === undefined) return fit;

    // Otherwise a run takes in the other side's item, or two items are merged.
    if (one === anyRun && other === anyRun) return undefined;
    if (one === anyRun) return fitAfter(merge(other), leftAt, rightAt + 1);
    if (other === anyRun) return fitAfter(merge(one), leftAt + 1, rightAt);
    return fitAfter(merge(one, other), leftAt + 1, rightAt + 1);
  }

  function fitAfter(item: string | undefined, leftAt: number, rightAt: number): string[] | undefined {
    if (item === undefined) return undefined;
    const rest = fitFrom(leftAt, rightAt);
    return rest && [item, ...rest];
  }

  return fitFrom(0, 0);
}

function mergeCharacters(one: string, other = "?"): string | undefined {
  if (one === "?") return other === "?" ? FILLER : other;
  return other === "?" || other === one ? one : undefined;
}

function mergeSegments(one: string, other = "*"): string | undefined {
  const characters = shortestFit([...one], [...other], "*", mergeCharacters);
  return characters && (characters.join("") || FILLER);
}

export function findOverlap(left: Scope, right: Scope): string | undefined {
  function isShared(path: string): boolean {
    if (path === "" || path.startsWith(`${TASKS_FOLDER}/`)) return false;
    return left.permission(path) === "allowed" && right.permission(path) === "allowed";
  }
  const others = segmentLists(right);
  for (const one of segmentLists(left)) {
    for (const other of others) {
      const segments = shortestFit(one, other, "**", mergeSegments);
      if (!segments) continue;
      const path = segments.join("/");
      if (isShared(childPath(path, FILLER)) || isShared(path)) return path || "**";
    }
  }
  return undefined;
}
