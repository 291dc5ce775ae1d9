// What a contract lets a task change. Real contracts hold prose, which can forbid but never grants.

import { childPath, folderOf, PLANE } from "../model/paths.js";
import { lazy } from "../model/plain-data.js";
import { type Contract, READ_ONLY } from "../model/task.js";
import { anyPathTest, expandBraces, tidyPattern, widePathTest } from "./path-patterns.js";

export interface ScopeEntry {
  readonly text: string;
  /** None if the entry is only for the reviewer. */
  readonly patterns: readonly string[];
}

export interface Scope {
  readonly targets: readonly ScopeEntry[];
  readonly forbidden: readonly ScopeEntry[];
  permission(path: string): "allowed" | "forbidden" | "outside";
}

/** A word that makes an exception or a remark, as in `src except tests` or `src (but not tests)`. */
const QUALIFIER = /^[!(-]|^(?:not|no|except|but|excluding|without)$/i;

const looksLikePath = (word: string): boolean => /[/*\\]|\w\.[A-Za-z]\w*$|^\.\w/.test(word);
const isBesidePlane = (path: string): boolean => path === ".." || path.startsWith("../");
const unquote = (word: string): string => word.replace(/^(["'`])(.+)\1$/, "$2");

/** The patterns of an entry that is one pattern or a plain list of them. */
function plainList(text: string): string[] | undefined {
  const items = text.split(/\s*[,;](?![^{}]*\})\s*(?:and\s+)?|\s+and\s+/).filter(Boolean);
  const words = items.flatMap((item) => item.split(/\s+/)).map(unquote);
  if (words.some((word) => QUALIFIER.test(word))) return undefined;
  // Bare folder names make a list only with commas between them.
  const isSeparated = words.length === items.length && (words.length === 1 || /[,;]/.test(text));
  return isSeparated || words.every(looksLikePath) ? words : undefined;
}

/** An entry with spaces may still be one real path, such as `docs/user guide.md`. */
function mayBeOnePath(text: string): boolean {
  if (!/\s/.test(text)) return true;
  const [firstWord = ""] = text.split(/\s/);
  const hasProsePunctuation = /[*,;:]\s|\s[!(-]\S/.test(text);
  return looksLikePath(firstWord) && !hasProsePunctuation;
}

function targetEntry(text: string): ScopeEntry {
  // `docs/user guide.md` is one file, and must not grant `docs/user`.
  const isSpacedName = !/[,;]| and /.test(text) && /\s[^\s/*]+(?:\s|$)/.test(text);
  const list = isSpacedName ? undefined : plainList(text);
  if (list) return { text, patterns: list };
  return { text, patterns: mayBeOnePath(text) ? [text] : [] };
}

/** Prose forbids every path that it names. */
function forbiddenEntry(text: string): ScopeEntry {
  const list = plainList(text);
  if (list) return { text, patterns: list };
  const named = text
    .split(/\s+|[,;](?![^{}]*\})/)
    .map((word) => word.replace(/^[("'`]+|(?:'s|[)"'`.:,])+$/g, ""))
    .filter(looksLikePath);
  return { text, patterns: mayBeOnePath(text) ? [text, ...named] : named };
}

/** `!path` among the targets forbids that path. */
export function splitScope({ targets, forbidden }: Pick<Contract, "targets" | "forbidden">): {
  targets: string[];
  forbidden: string[];
} {
  const exceptions = targets.filter((target) => target.startsWith("!"));
  return {
    targets: targets.filter((target) => !target.startsWith("!")),
    forbidden: [...forbidden, ...exceptions.map((target) => target.slice(1).trim())],
  };
}

/** An entry also matches as a whole, since a path may have spaces or commas in it. */
export const patternsOf = (entries: readonly ScopeEntry[]): string[] =>
  entries.flatMap(({ text, patterns }) => [text, ...patterns]).map((pattern) => pattern.normalize("NFC"));

export function readScope(contract: Pick<Contract, "targets" | "forbidden" | "isolation">): Scope {
  const { isolation } = contract;
  const entries = splitScope(contract);
  const targets = entries.targets.map(targetEntry);
  const forbidden = entries.forbidden.map(forbiddenEntry);
  const isTarget = lazy(() => anyPathTest(patternsOf(targets)));
  // Only a target that itself starts with `../` reaches out of the plane's folder.
  const isTargetBesidePlane = lazy(() => anyPathTest(patternsOf(targets).filter(isBesidePlane)));
  const isForbidden = lazy(() => widePathTest(patternsOf(forbidden)));
  return {
    targets,
    forbidden,
    permission(written) {
      const path = written.normalize("NFC");
      if (isForbidden()(path)) return "forbidden";
      if (isolation === READ_ONLY && !path.startsWith(`${PLANE}/`)) return "outside";
      const isGranted = isBesidePlane(path) ? isTargetBesidePlane() : isTarget();
      return isGranted(path) ? "allowed" : "outside";
    },
  };
}

/** A name that only a wildcard matches. */
const ANY_NAME = "\u0001";
/** A scope that allows both of these in a folder is taken to allow all of that folder. */
const ANY_PATHS = [ANY_NAME, `${ANY_NAME}/${ANY_NAME}/${ANY_NAME}`];

/** Whether all that a target grants was granted by the earlier ones, as `src/**` grants `src/a.js` and `src/*.ts`. */
export function isWithin(target: string, earlier: readonly string[]): boolean {
  if (earlier.includes(target)) return true;
  const { permission } = readScope({ targets: earlier, forbidden: [] });
  const isGranted = (path: string): boolean => permission(path) === "allowed";
  const patterns = patternsOf([targetEntry(target)])
    .flatMap(expandBraces)
    .map(tidyPattern);
  return patterns.every((pattern) => {
    const hasWildcard = /[*?{]/.test(pattern);
    const isOneFile = !hasWildcard && /[^/]\.\w+$/.test(pattern);
    if (isOneFile) return isGranted(pattern);
    const folder = hasWildcard ? folderOf(pattern.replace(/[*?{].*/s, "")) : pattern;
    return ANY_PATHS.every((below) => isGranted(childPath(folder, below)));
  });
}
