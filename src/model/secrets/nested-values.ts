// Reads a value that lies within other syntax: an element, a block, a list, or the default of a variable.

import { capturedSpan, type Span } from "../span.js";
import { GAP, holdsSecret, matchAt, type Name, skip, sticky } from "./reading.js";

/** `<password>…`, `<string name="password">…`, and a property list's `<key>password</key><string>…`. */
const ELEMENT = sticky(
  String.raw`(?:["']?(?: [^<>\n]{0,200})?>|</key>\s{0,80}<string>)\s{0,80}(?:<value>|<!\[CDATA\[)?([^<>\s](?:[^<>\n]{0,4000}?[^<>\s])??)\s{0,80}(?:\]\]>)?</`,
);
const ELEMENT_LEAD = /<(?:\w{1,40}[:.]){0,8}$|<key>$|\b(?:name|key)=["'][\w.]{0,80}$/;
/** YAML's `password: |`, whose value is on the lines below. */
const BLOCK_OPENING = sticky(String.raw`["']?:${GAP}[|>][+-]?${GAP}\r?\n`);
const BLOCK_LINE = /([ \t]+)([\w+/=.!@#%^&*-]+)\r?(?:\n|$)/y;

const LIST_OPENING = sticky(String.raw`["']?(?::(?=${GAP}\r?\n)|${GAP}[:=]${GAP}\[)`);
/** An item that is no secret may name a list itself. Without a limit, the rest would be read again for each. */
const MOST_OTHER_ITEMS = 8;
/** An item on a line of its own, as in YAML, or a string between commas. */
const LIST_ITEM =
  /[ \t]{0,80}\r?\n[ \t]{0,80}- ["']?([^\s"']{1,4000})["']?(?: +#.*)?(?=\r?\n|$)|,?\s{0,80}["']([^\s"']{1,4000})["']/dy;

/** After the name in `${PASSWORD:-…}`, or in Spring's `${password:…}`. `:?`, `:+` and `:0:4` give no default. */
const OWN_DEFAULT = /:(?:[-=]|(?![?+]|\d+:))([^\s}]{1,200})\}/dy;
/** After the name in `password: ${PW:-…}`. Small letters before a plain colon name a source, as in `${env:PW}`. */
const GIVEN_DEFAULT = /["']? ?[:=] ?["']?\$\{(?:\w{1,80}:[-=]|[A-Z\d_]{1,80}:(?![?+]))([^\s}]{1,200})\}/dy;

export function elementValue(text: string, name: Name): Span | undefined {
  const match = ELEMENT_LEAD.test(name.lead) ? matchAt(ELEMENT, text, name.end) : undefined;
  if (!match) return undefined;
  const content = match[1] ?? "";
  const start = name.end + match[0].lastIndexOf(content, match[0].length - content.length - "</".length);
  const value = { start, end: start + content.length };
  return holdsSecret(text, name, value) ? value : undefined;
}

export function blockValue(text: string, name: Name): Span | undefined {
  const start = name.kind === "possible" ? undefined : skip(BLOCK_OPENING, text, name.end);
  if (start === undefined) return undefined;
  let end = start;
  for (let line = matchAt(BLOCK_LINE, text, end); line; line = matchAt(BLOCK_LINE, text, end)) {
    const [whole, indent = ""] = line;
    if (indent.length <= name.lead.length) break;
    end += whole.length;
  }
  return end > start ? { start, end } : undefined;
}

export function listValues(text: string, name: Name): Span[] {
  const start = skip(LIST_OPENING, text, name.end);
  if (start === undefined) return [];
  const values: Span[] = [];
  let others = 0;
  let item = matchAt(LIST_ITEM, text, start);
  while (item && others < MOST_OTHER_ITEMS) {
    const value = capturedSpan(item);
    if (holdsSecret(text, name, value)) values.push(value);
    else others++;
    item = matchAt(LIST_ITEM, text, item.index + item[0].length);
  }
  return values;
}

export function defaultValue(text: string, name: Name): Span | undefined {
  const isVariable = /\$\{[\w.]{0,80}$/.test(name.lead);
  const match = matchAt(isVariable ? OWN_DEFAULT : GIVEN_DEFAULT, text, name.end);
  const value = match && capturedSpan(match);
  return value && holdsSecret(text, name, value) ? value : undefined;
}
