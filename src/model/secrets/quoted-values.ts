// Reads the string in quotes that a name is given.

import type { Span } from "../span.js";
import {
  GAP,
  GAP_OR_NEXT_LINE,
  holdsSecret,
  MARKED_COLON,
  matchAt,
  type Name,
  NEXT_ARGUMENT,
  NEXT_FIELD,
  QUOTE,
  skip,
  sticky,
} from "./reading.js";

/** The end of `"password"`, `config["password"]` and `char password[16]`. */
const NAME_END = String.raw`(?:${QUOTE})?(?:\]|\[\w{0,20}\])?`;
/** `: Optional[str]`, `: &'static str`, and Go's ` string`. */
const TYPE = String.raw`(?:[?!]?${GAP}:${GAP}(?:&'\w{1,10} )?[\w&.<>[\]|? ]{1,60}?| (?:string|\[\]byte))`;
const OPERATOR = String.raw`(?:[=!]==?|=>|:=|\?=|\|\|=?|\?\?=?|<-|=|:(?!:))`;
/** C#'s ` { get; private set; }`. */
const ACCESSORS = String.raw` \{ get;[a-z; ]{1,30}\}`;
/** The brace of JSX's `apiKey={"…"}` and C++'s `password{"…"}`. It holds one string, so it opens no map. */
const BRACE = String.raw`\{ ?(?=["'\x60][^"'\x60\n]{1,200}["'\x60] ?\})`;

/** What joins a name to a quoted value. Some joints count only after a certain `lead`. */
const QUOTED_JOINTS: readonly { readonly joint: RegExp; readonly lead?: RegExp }[] = [
  { joint: sticky(`${NAME_END}${TYPE}${GAP}=${GAP_OR_NEXT_LINE}`) },
  { joint: sticky(`${NAME_END}${GAP}${OPERATOR}${GAP_OR_NEXT_LINE}`) },
  { joint: sticky(`${ACCESSORS}${GAP}=${GAP_OR_NEXT_LINE}`) },
  { joint: sticky(`(?=${BRACE})`) },
  { joint: sticky(MARKED_COLON) },
  { joint: sticky(NEXT_FIELD) },
  { joint: sticky(NEXT_ARGUMENT), lead: /--$/ },
  // `define("DB_PASSWORD", "…")`, `getenv("PASSWORD", "…")`
  {
    joint: sticky(`${QUOTE},${GAP}(?=["'][^"'\n]{1,200}["']\\))`),
    lead: /(?:set|put|get|def|add|env|fetch)\w{0,20}\(["'][\w.]{0,80}$/i,
  },
  // `--password "…"`, `#define PASSWORD "…"`, `ENV PASSWORD "…"`, SQL's `WITH PASSWORD '…'`
  {
    joint: sticky(String.raw`[ \t]${GAP}`),
    lead: /(?:^[ \t]{0,80}|#define |\b(?:ENV|WITH|ENCRYPTED|LOGIN|with) |--)$/,
  },
];
const SETTER = /^(?:[sS]et|[wW]ith)|^password$/;
const CALL = sticky(String.raw`\(${GAP}`);
/** What may stand around a string and leave it the value. */
const WRAPPERS = [
  String.raw`(?:Secret(?:Str|Bytes)?|String::from|Some|\[\]byte|Buffer\.from|Field)\(`,
  String.raw`[\w.]{1,40}\(${GAP_OR_NEXT_LINE}default ?= ?`,
  String.raw`\(${GAP}\r?\n${GAP}`,
  "ConvertTo-SecureString ",
  BRACE,
];
/** A wrapper, a prefix such as `b` or `@`, and the opening quote. */
const OPENING = sticky(`(?:${WRAPPERS.join("|")})?(?:[bBrRuL@]{1,2})?("""|'''|${QUOTE})`);

function readQuoted(text: string, at: number): Span | undefined {
  const opening = matchAt(OPENING, text, at);
  if (!opening) return undefined;
  const quote = opening[1] ?? "";
  const start = at + opening[0].length;
  for (let end = start; end < text.length && text[end] !== "\n"; end++) {
    if (text.startsWith(quote, end)) return { start, end };
    if (text[end] === "\\") end++;
  }
  return undefined;
}

/** In `"password="+read()+"&"`, the quote after the name ends a string, and what follows it is code. */
function isBetweenStrings(text: string, name: Name, { start, end }: Span): boolean {
  const quote = text.charAt(start - 1);
  const before = name.lead + text.slice(name.end, start - 1);
  const quotesBefore = before.split(quote).length - 1;
  return quotesBefore % 2 === 1 && /^[+.,)]/.test(text.slice(start, end));
}

export function quotedValue(text: string, name: Name): Span | undefined {
  // In `hidden ? "password" : "text"`, the colon gives no value.
  if (/\? ["']?[\w.]{0,80}$/.test(name.lead)) return undefined;
  const joints = QUOTED_JOINTS.filter(({ lead }) => !lead || lead.test(name.lead)).map(({ joint }) => joint);
  if (SETTER.test(name.word)) joints.push(CALL);
  for (const joint of joints) {
    const at = skip(joint, text, name.end);
    const value = at === undefined ? undefined : readQuoted(text, at);
    if (!value) continue;
    return holdsSecret(text, name, value) && !isBetweenStrings(text, name, value) ? value : undefined;
  }
  return undefined;
}
