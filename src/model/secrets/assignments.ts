// Finds the literal values that are given to secret names, in any common syntax.
// It looks for a name, then for what joins it to a value, then reads the value. Every step is bounded or moves
// forward, so the time is linear in the text.
import { kindOfName, NAME_HINT, type NameKind } from "./names.js";
import { type Span, spansOf } from "./span.js";
import { isSecretValue, looksGenerated, looksLikeReference, looksRandom } from "./values.js";

/** In `code` a bare word is a variable. In `settings` it is a value. `text` may hold either, or prose. */
export type Syntax = "code" | "settings" | "text";

interface Name {
  readonly word: string;
  readonly kind: NameKind;
  /** The part of its line before it. */
  readonly lead: string;
  readonly end: number;
}

const LONGEST_NAME = 80;
/** How much of a line before a name, and of a value, is looked at. */
const LOOKED_AT = 200;
const NAME_CHARACTER = /[\w-]/;

/** It takes all the spaces or fails, so that two gaps never try each way of sharing them. */
const GAP = String.raw`[ \t]{0,80}(?![ \t])`;
const GAP_OR_NEXT_LINE = String.raw`${GAP}(?:\r?\n${GAP})?`;
const QUOTE = String.raw`\\?["'\x60]`;
/** The end of `"password"`, `config["password"]` and `char password[16]`. */
const NAME_END = String.raw`(?:${QUOTE})?(?:\]|\[\w{0,20}\])?`;
/** `: Optional[str]`, `: &'static str`, and Go's ` string`. */
const TYPE = String.raw`(?:[?!]?${GAP}:${GAP}(?:&'\w{1,10} )?[\w&.<>[\]|? ]{1,60}?| (?:string|\[\]byte))`;
const sticky = (source: string): RegExp => new RegExp(source, "y");

const REST_OF_NAME = sticky(String.raw`[\w-]{0,${LONGEST_NAME}}`);
const OPERATOR = String.raw`(?:[=!]==?|=>|:=|\?=|\|\|=?|\?\?=?|<-|=|:(?!:))`;
/** A name in one field, and its value in the next: Kubernetes variables, XML attributes, Terraform defaults. */
const NEXT_FIELD = String.raw`(?:${QUOTE})?(?:,| \{)?${GAP_OR_NEXT_LINE}["']?(?:[Vv]alue|default)["']?${GAP}[:=]${GAP}`;

/** What joins a name to a quoted value. Some joints count only after a certain `lead`. */
const QUOTED_JOINTS: readonly { readonly joint: RegExp; readonly lead?: RegExp }[] = [
  { joint: sticky(`${NAME_END}${TYPE}${GAP}=${GAP_OR_NEXT_LINE}`) },
  { joint: sticky(`${NAME_END}${GAP}${OPERATOR}${GAP_OR_NEXT_LINE}`) },
  { joint: sticky(NEXT_FIELD) },
  // `define("DB_PASSWORD", "…")`, `getenv("PASSWORD", "…")`
  {
    joint: sticky(`${QUOTE},${GAP}(?=["'][^"'\n]{1,200}["']\\))`),
    lead: /(?:set|put|get|def|add|env|fetch)\w{0,20}\(["'][\w.]{0,80}$/i,
  },
  // `--password "…"`, `#define PASSWORD "…"`, `ENV PASSWORD "…"`, SQL's `WITH PASSWORD '…'`
  {
    joint: sticky(String.raw`[ \t]${GAP}`),
    lead: /(?:^[ \t]{0,80}|#define |\b(?:ENV|WITH|ENCRYPTED|LOGIN|with) |\s--)$/,
  },
];
const SETTER = /^(?:[sS]et|[wW]ith)|^password$/;
const CALL = sticky(String.raw`\(${GAP}`);
/** A wrapper such as `SecretStr(`, a prefix such as `b` or `@`, and the opening quote. */
const OPENING = sticky(
  String.raw`(?:(?:Secret(?:Str|Bytes)?|String::from|Some|\[\]byte|Buffer\.from)\()?(?:[bBrRuL@]{1,2})?("""|'''|${QUOTE})`,
);

const BARE_JOINT = sticky(String.raw`["']?${GAP}(?::=|\?=|=(?![=>~])|:(?=[ \t]))${GAP}`);
const BARE_NEXT_FIELD = sticky(NEXT_FIELD);
const SPACES = sticky(String.raw`[ \t]${GAP}`);
/** A value that has the rest of its line may hold any punctuation. One within a line ends at the first separator. */
const LAST_WORD = sticky(String.raw`[^\s"'\x60]\S{0,${LOOKED_AT}}(?=[ \t]${GAP}#|${GAP}(?:\r?\n|$))`);
const INNER_WORD = sticky(String.raw`[^\s"'\x60\\,;&<>)\]}]{1,${LOOKED_AT}}`);
const REST_OF_WORD = /[^\s"'`\\,;&<>)\]}]*/y;
/** Before a name that starts its line: indentation, a list mark, a comment mark, `export`, `spring.datasource.`. */
const LINE_START = /^[ \t]{0,80}(?:[-#] ?|export |ENV |ARG |set )?["']?[\w./:@-]{0,120}$/;
/** A call, an index, a collection, a YAML tag or anchor, or the end of a statement. */
const EXPRESSION = /^[\w.:$?!-]*[([<]|^[[{]|^[!&*]{1,2}[A-Za-z_.-]+$|[,;{(]$/;

/** `<password>…`, `<string name="password">…`, and a property list's `<key>password</key><string>…`. */
const ELEMENT = sticky(
  String.raw`(?:["']?(?: [^<>\n]{0,200})?>|</key>\s{0,80}<string>)\s{0,80}(?:<value>|<!\[CDATA\[)?([^<>\s](?:[^<>\n]{0,4000}?[^<>\s])??)\s{0,80}(?:\]\]>)?</`,
);
const ELEMENT_LEAD = /<(?:\w{1,40}[:.]){0,8}$|<key>$|\b(?:name|key)=["'][\w.]{0,80}$/;
/** YAML's `password: |`, whose value is on the lines below. */
const BLOCK_OPENING = sticky(String.raw`["']?:${GAP}[|>][+-]?${GAP}\r?\n`);
const BLOCK_LINE = /([ \t]+)([\w+/=.!@#%^&*-]+)\r?(?:\n|$)/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text) ?? undefined;
}

/** Where a sticky pattern's match ends, if it matches at `at`. */
function skip(pattern: RegExp, text: string, at: number): number | undefined {
  return matchAt(pattern, text, at) ? pattern.lastIndex : undefined;
}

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

function holdsSecret(text: string, name: Name, { start, end }: Span): boolean {
  return isSecretValue(name.word, name.kind, text.slice(start, Math.min(end, start + LOOKED_AT)));
}

function quotedValue(text: string, name: Name): Span | undefined {
  // In `hidden ? "password" : "text"`, the colon gives no value.
  if (/\? ["']?[\w.]{0,80}$/.test(name.lead)) return undefined;
  const joints = QUOTED_JOINTS.filter(({ lead }) => !lead || lead.test(name.lead)).map(({ joint }) => joint);
  if (SETTER.test(name.word)) joints.push(CALL);
  for (const joint of joints) {
    const at = skip(joint, text, name.end);
    const value = at === undefined ? undefined : readQuoted(text, at);
    if (value) return holdsSecret(text, name, value) ? value : undefined;
  }
  return undefined;
}

function elementValue(text: string, name: Name): Span | undefined {
  const match = ELEMENT_LEAD.test(name.lead) ? matchAt(ELEMENT, text, name.end) : undefined;
  if (!match) return undefined;
  const content = match[1] ?? "";
  const start = name.end + match[0].lastIndexOf(content, match[0].length - content.length - "</".length);
  const value = { start, end: start + content.length };
  return holdsSecret(text, name, value) ? value : undefined;
}

function blockValue(text: string, name: Name): Span | undefined {
  const start = name.kind === "possible" ? undefined : skip(BLOCK_OPENING, text, name.end);
  if (start === undefined) return undefined;
  let end = start;
  for (let line = matchAt(BLOCK_LINE, text, end); line; line = matchAt(BLOCK_LINE, text, end)) {
    if ((line[1] ?? "").length <= name.lead.length) break;
    end += line[0].length;
  }
  return end > start ? { start, end } : undefined;
}

function isInStringOrComment(lead: string): boolean {
  const quotes = lead.match(/["'`]/g) ?? [];
  return quotes.length % 2 === 1 || /\/\/|#|^\s*\/?\*/.test(lead);
}

/** Whether a word without quotes is a literal, rather than a variable or the next word of a sentence. */
function isBareLiteral(name: Name, joint: string, value: string, ownsLine: boolean, syntax: Syntax): boolean {
  if (EXPRESSION.test(value)) return false;
  if (syntax === "code" && !isInStringOrComment(name.lead)) return looksGenerated(value) && !value.includes(".");
  if (syntax === "settings" && ownsLine) return true;
  if (looksRandom(value)) return true;
  if (looksLikeReference(value)) return false;
  if (ownsLine && syntax !== "code") return true;
  // `PASSWORD=word command`, `--password=word`, `?password=word` and `Server=db;Password=word`
  return joint === "=" && (isShouted(name.word) || /(?:--|[?&;])$/.test(name.lead));
}

const isShouted = (word: string): boolean => !/[a-z]/.test(word);

function bareValue(text: string, name: Name, syntax: Syntax): Span | undefined {
  const afterField = skip(BARE_NEXT_FIELD, text, name.end);
  const afterSpace = /(?:^ENV |\s--)$/.test(name.lead) ? skip(SPACES, text, name.end) : undefined;
  const start = afterField ?? skip(BARE_JOINT, text, name.end) ?? afterSpace;
  if (start === undefined) return undefined;
  const startsLine = afterField !== undefined || LINE_START.test(name.lead);
  const lastWord = startsLine && syntax !== "code" ? matchAt(LAST_WORD, text, start) : undefined;
  const value = (lastWord ?? matchAt(INNER_WORD, text, start))?.[0];
  if (value === undefined) return undefined;
  const joint = text.slice(name.end, start);
  if (!isBareLiteral(name, joint, value, lastWord !== undefined, syntax)) return undefined;
  // A variable such as `GITHUB_TOKEN=word`, or a setting, is no parser's token. A number is a limit, as in `MAX_TOKEN=900`.
  const isSetting = (isShouted(name.word) && joint === "=") || (syntax === "settings" && lastWord !== undefined);
  const isCredential = isSetting && name.kind === "likely" && /token$/i.test(name.word) && /[a-z]/i.test(value);
  if (!isSecretValue(name.word, isCredential ? "secret" : name.kind, value)) return undefined;
  return { start, end: skip(REST_OF_WORD, text, start + value.length) ?? start };
}

/** The whole name that a hint is part of, less the dashes of an option. */
function nameAround(text: string, hint: number): Span {
  let start = hint;
  while (start > hint - LONGEST_NAME && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
  while (text[start] === "-") start++;
  return { start, end: skip(REST_OF_NAME, text, hint) ?? hint };
}

export function findAssignments(text: string, syntax: Syntax): Span[] {
  const found: Span[] = [];
  let readTo = 0;
  for (const hint of text.matchAll(NAME_HINT)) {
    if (hint.index < readTo) continue;
    const { start, end } = nameAround(text, hint.index);
    readTo = end;
    const word = text.slice(start, end);
    const kind = kindOfName(word);
    if (!kind) continue;
    const before = text.slice(Math.max(0, start - LOOKED_AT), start);
    const name = { word, kind, end, lead: before.slice(before.lastIndexOf("\n") + 1) };
    const block = blockValue(text, name);
    const value = block ?? quotedValue(text, name) ?? elementValue(text, name) ?? bareValue(text, name, syntax);
    if (!value) continue;
    // No span crosses a line, so that a redacted text keeps its lines.
    const piece = block ? /\S+/g : /[^\r\n]+/g;
    for (const span of spansOf(text.slice(value.start, value.end), piece, value.start)) found.push(span);
    readTo = value.end;
  }
  return found;
}
