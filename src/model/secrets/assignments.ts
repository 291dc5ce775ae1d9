// Finds the literal values that are given to secret names, in any common syntax.
// It looks for a name, then for what joins it to a value, then reads the value. Every step is bounded or moves
// forward, so the time is linear in the text.

import { type Span, spansOf } from "../span.js";
import { bareValue } from "./bare-values.js";
import { kindOfItems, kindOfName, NAME_HINT } from "./names.js";
import { blockValue, defaultValue, elementValue, listValues } from "./nested-values.js";
import { quotedValue } from "./quoted-values.js";
import { type FileSyntax, LOOKED_AT, type Name, skip, sticky } from "./reading.js";

const LONGEST_NAME = 80;
const NAME_CHARACTER = /[\w-]/;
const REST_OF_NAME = sticky(String.raw`[\w-]{0,${LONGEST_NAME}}`);

/** The whole name that a hint is part of, less the dashes of an option. */
function nameAround(text: string, hint: number): Span {
  let start = hint;
  while (start > hint - LONGEST_NAME && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
  while (text[start] === "-") start++;
  return { start, end: skip(REST_OF_NAME, text, hint) ?? hint };
}

/** No span crosses a line, so that a redacted text keeps its lines. */
function readValue(text: string, name: Name, syntax: FileSyntax): Span[] {
  const block = blockValue(text, name);
  const value =
    block ??
    defaultValue(text, name) ??
    quotedValue(text, name) ??
    elementValue(text, name) ??
    bareValue(text, name, syntax);
  if (!value) return [];
  const piece = block ? /\S+/g : /[^\r\n]+/g;
  return spansOf(text.slice(value.start, value.end), piece, value.start);
}

export function findAssignments(text: string, syntax: FileSyntax): Span[] {
  const found: Span[] = [];
  let readTo = 0;
  for (const hint of text.matchAll(NAME_HINT)) {
    if (hint.index < readTo) continue;
    const { start, end } = nameAround(text, hint.index);
    readTo = end;
    const word = text.slice(start, end);
    const itemKind = kindOfItems(word);
    const kind = itemKind ?? kindOfName(word);
    if (!kind) continue;
    const before = text.slice(Math.max(0, start - LOOKED_AT), start);
    const name = { word, kind, end, lead: before.slice(before.lastIndexOf("\n") + 1) };
    const spans = itemKind ? listValues(text, name) : readValue(text, name, syntax);
    for (const span of spans) found.push(span);
    readTo = spans.at(-1)?.end ?? end;
  }
  return found;
}
