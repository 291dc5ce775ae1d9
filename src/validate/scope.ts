// What a contract lets a task change. Real contracts hold prose, which can forbid but never grants.
import { lazy } from "../model/collections.js";
import { childPath, folderOf, PLANE } from "../model/paths.js";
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

const looksLikePath = (word: string): boolean => /[/*\\]|\w\.[A-Za-z]\w*$|^\.\w/.test(word);
const unquote = (word: string): string => word.replace(/^(["'`])(.+)\1$/, "$2");

/** The patterns of an entry that is one pattern or a plain list of them. */
function plainList(text: string): string[] | undefined {
  const items = text.split(/\s*[,;](?![^{}]*\})\s*(?:and\s+)?|\s+and\s+/).filter(Boolean);
  const words = items.flatMap((item) => item.split(/\s+/)).map(unquote);
  // Bare folder names make a list only with commas between them.
  const separated = words.length === items.length && (words.length === 1 || /[,;]/.test(text));
  const plain = words.every(
    (word) => !/^[!(-]|^(?:not|no|except|but|excluding|without)$/i.test(word) && (separated || looksLikePath(word)),
  );
  return plain ? words : undefined;
}

/** An entry with spaces may still be one real path, such as `docs/user guide.md`. */
const mayBeOnePath = (text: string): boolean =>
  !/\s/.test(text) || (looksLikePath(text.split(/\s/)[0] ?? "") && !/[*,;:]\s|\s[!(-]\S/.test(text));

function targetEntry(text: string): ScopeEntry {
  // `docs/user guide.md` is one file, and must not grant `docs/user`.
  const spacedName = !/[,;]| and /.test(text) && /\s[^\s/*]+(?:\s|$)/.test(text);
  return { text, patterns: (spacedName ? undefined : plainList(text)) ?? (mayBeOnePath(text) ? [text] : []) };
}

function forbiddenEntry(text: string): ScopeEntry {
  const named = text
    .split(/\s+|[,;](?![^{}]*\})/)
    .map((word) => word.replace(/^[("'`]+|(?:'s|[)"'`.:,])+$/g, ""))
    .filter(looksLikePath);
  return { text, patterns: plainList(text) ?? (mayBeOnePath(text) ? [text, ...named] : named) };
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
const patternsOf = (entries: readonly ScopeEntry[]): string[] =>
  entries.flatMap(({ text, patterns }) => [text, ...patterns]).map((pattern) => pattern.normalize("NFC"));

export function readScope(contract: Pick<Contract, "targets" | "forbidden" | "isolation">): Scope {
  const { isolation } = contract;
  const entries = splitScope(contract);
  const targets = entries.targets.map(targetEntry);
  const forbidden = entries.forbidden.map(forbiddenEntry);
  const isTarget = lazy(() => anyPathTest(patternsOf(targets)));
  const isForbidden = lazy(() => widePathTest(patternsOf(forbidden)));
  return {
    targets,
    forbidden,
    permission(written) {
      const path = written.normalize("NFC");
      if (isForbidden()(path)) return "forbidden";
      const writable = !path.startsWith("../") && (isolation !== READ_ONLY || path.startsWith(`${PLANE}/`));
      return writable && isTarget()(path) ? "allowed" : "outside";
    },
  };
}

/** A name that only a wildcard matches. */
const ANY_NAME = "\u0001";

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
    if (!hasWildcard && /[^/]\.\w+$/.test(pattern)) return isGranted(pattern);
    const folder = hasWildcard ? folderOf(pattern.replace(/[*?{].*/s, "")) : pattern;
    return [ANY_NAME, `${ANY_NAME}/${ANY_NAME}/${ANY_NAME}`].every((below) => isGranted(childPath(folder, below)));
  });
}
