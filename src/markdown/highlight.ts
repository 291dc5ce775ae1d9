// Build-time syntax highlighting, with each language loaded on first use.
import { createRequire } from "node:module";
import bash from "refractor/bash";
import c from "refractor/c";
import { type Syntax as Language, refractor } from "refractor/core";
import cpp from "refractor/cpp";
import css from "refractor/css";
import diff from "refractor/diff";
import go from "refractor/go";
import java from "refractor/java";
import javascript from "refractor/javascript";
import json from "refractor/json";
import jsx from "refractor/jsx";
import markup from "refractor/markup";
import python from "refractor/python";
import rust from "refractor/rust";
import sql from "refractor/sql";
import toml from "refractor/toml";
import tsx from "refractor/tsx";
import typescript from "refractor/typescript";
import yaml from "refractor/yaml";
import { escapeHtml } from "../model/html.js";
import { LIMITS } from "../model/limits.js";

type PrismToken = string | PrismToken[] | { type: string; alias?: string | string[]; content: PrismToken };

/** What we read of a grammar. A pattern may also be a bare regular expression, which has none of these. */
type Pattern = { greedy?: boolean; inside?: object; alias?: string | string[] };
type Grammar = Record<string, Pattern | Pattern[] | undefined>;

/** Turns `{ a: "x y" }` into a map from x and y to a. */
const inverted = (table: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(table).flatMap(([value, keys]) => keys.split(" ").map((key) => [key, value])));

const ALIASES = inverted({
  bash: "sh zsh shell console",
  batch: "bat cmd dos",
  c: "h",
  cpp: "c++ cc hpp cxx",
  csharp: "cs c#",
  diff: "patch",
  docker: "dockerfile",
  elixir: "ex exs",
  go: "golang",
  graphql: "gql",
  haskell: "hs",
  hcl: "tf terraform",
  ini: "cfg",
  javascript: "js mjs cjs",
  json: "jsonc json5 jsonl",
  kotlin: "kt kts",
  latex: "tex",
  makefile: "make mk",
  markdown: "md",
  markup: "html xml svg vue xhtml",
  objectivec: "objc",
  powershell: "ps1 pwsh",
  protobuf: "proto",
  python: "py python3 pyi",
  ruby: "rb",
  rust: "rs",
  solidity: "sol",
  typescript: "ts mts cts",
  yaml: "yml",
});

/** The theme's class for each kind of token. Other kinds, such as punctuation, get no markup. */
const CLASSES = inverted({
  comment: "comment prolog doctype cdata blockquote coord",
  keyword: "keyword atrule important instruction",
  string: "string char regex attr-value inserted scalar url",
  number: "number boolean constant symbol variable null datetime",
  title: "function tag selector title section",
  type: "class-name builtin property key attr-name decorator annotation",
  deletion: "deleted",
});

const prism = refractor as unknown as { tokenize(code: string, grammar: object): PrismToken[] };
const load = createRequire(import.meta.url);
// The commonest languages are part of the bundle, where their compiled code is cached.
const BUNDLED = new Map<string, Language>(
  Object.entries({
    bash,
    c,
    cpp,
    css,
    diff,
    go,
    java,
    javascript,
    json,
    jsx,
    markup,
    python,
    rust,
    sql,
    toml,
    tsx,
    typescript,
    yaml,
  }),
);
/** Longer than any line that is highlighted. */
const PIECE_CHARACTERS = 4 * LIMITS.highlightedLineCharacters;
const BUILT_IN = new Set(Object.keys(refractor.languages));
const grammars = new Map<string, object | undefined>();

function loadLanguage(name: string): Language | undefined {
  const bundled = BUNDLED.get(name);
  if (bundled) return bundled;
  if (!/^[a-z\d-]+$/.test(name)) return undefined;
  try {
    const loaded = load(`refractor/${name}`).default;
    // Some of refractor's modules, such as `core`, are not languages.
    return loaded?.displayName ? loaded : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "MODULE_NOT_FOUND") return undefined;
    throw error;
  }
}

/** Whether a rule gives no markup, and leaves alone what the rules before it found. */
function isIdle([type, patterns]: [string, Grammar[string]]): boolean {
  const isPlain = ({ greedy, inside, alias }: Pattern): boolean => !greedy && !inside && !kindOf({ type, alias });
  return type !== "rest" && [patterns ?? []].flat().every(isPlain);
}

/** A grammar's last rules mostly find punctuation and operators. Those are most of the tokens, and are not coloured. */
function withoutIdleRules(grammar: Grammar): Grammar {
  const rules = Object.entries(grammar);
  const lastNeeded = rules.findLastIndex((rule) => !isIdle(rule));
  return Object.fromEntries(rules.slice(0, lastNeeded + 1));
}

// Grammars alter those registered before them. Each is made alone, or a page would depend on the pages before it.
function createGrammar(language: string): object | undefined {
  const { languages } = refractor;
  for (const name of Object.keys(languages)) if (!BUILT_IN.has(name)) delete languages[name];
  const needed = language === "markup" ? [language, "css", "javascript"] : [language];
  for (const name of needed) {
    const loaded = loadLanguage(name);
    if (loaded) refractor.register(loaded);
  }
  if (BUILT_IN.has(language) || !Object.hasOwn(languages, language)) return undefined;
  return withoutIdleRules(languages[language] as Grammar);
}

/** Text of one kind, such as a keyword. */
export interface Run {
  readonly text: string;
  readonly kind: string | undefined;
}

function kindOf({ type, alias }: { type: string; alias?: string | string[] }): string | undefined {
  const firstAlias = Array.isArray(alias) ? alias[0] : alias;
  return CLASSES.get(type) ?? CLASSES.get(firstAlias ?? "");
}

const inSpan = (kind: string | undefined, html: string): string =>
  kind ? `<span class="t-${kind}">${html}</span>` : html;

export const drawRun = ({ text, kind }: Run): string => inSpan(kind, escapeHtml(text));

function toHtml(token: PrismToken): string {
  if (typeof token === "string") return escapeHtml(token);
  if (Array.isArray(token)) return token.map(toHtml).join("");
  return inSpan(kindOf(token), toHtml(token.content));
}

function toRuns(token: PrismToken, kind?: string): Run[] {
  if (typeof token === "string") return [{ text: token, kind }];
  if (Array.isArray(token)) return token.flatMap((part) => toRuns(part, kind));
  return toRuns(token.content, kindOf(token) ?? kind);
}

/** Some grammars take quadratic time on unclosed tokens. Long code is cut, where possible between top-level blocks. */
function piecesOf(code: string): string[] {
  const pieces: string[] = [];
  let rest = code;
  while (rest.length > PIECE_CHARACTERS) {
    const window = rest.slice(0, PIECE_CHARACTERS);
    const half = PIECE_CHARACTERS / 2;
    const gap = window.slice(half).search(/(?<=\n\n)\S/);
    const end = gap < 0 ? window.lastIndexOf("\n") + 1 : half + gap;
    pieces.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...pieces, rest];
}

function isTooLarge(code: string): boolean {
  if (code.length > LIMITS.highlightedCharacters) return true;
  const longestLine = LIMITS.highlightedLineCharacters;
  return code.length > longestLine && code.split("\n").some((line) => line.length > longestLine);
}

/** `name` is a language or a file extension; an unknown one gives plain text. */
function tokenize(code: string, name: string): PrismToken {
  const language = ALIASES.get(name.toLowerCase()) ?? name.toLowerCase();
  if (!name || isTooLarge(code)) return code;
  if (!grammars.has(language)) grammars.set(language, createGrammar(language));
  const grammar = grammars.get(language);
  return grammar ? piecesOf(code).map((piece) => prism.tokenize(piece, grammar)) : code;
}

/** Tokens go straight to HTML: refractor's own tree costs as much as finding them. */
export const highlight = (code: string, name: string): string => toHtml(tokenize(code, name));

/** The same with no nesting, for a caller that cuts the code into lines. */
export const highlightedRuns = (code: string, name: string): Run[] => toRuns(tokenize(code, name));
