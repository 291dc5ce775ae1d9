// Writes Markdown in which an author's words stay words.
import { shorten } from "../../model/wording.js";

/** How many characters of an author's text are kept. */
export const LENGTHS = { title: 100, headline: 120, usual: 400, paragraph: 1000 };

const SPACE_OR_CONTROL = /[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu;
/** Inline markup, and what starts a heading, a list or a quick action. An underscore within a word is not markup. */
const MARKUP = /[\\`*[\]|~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+/=-]|(?<=^\d+)[.)]/gu;
/** HTML, what a forge turns into maths, a mention, a reference, an emoji or a link, and what would close a heading. */
const HTML_OR_LINK = /[&<>$]|[@#!:](?=\S)|www(?=\.)|\bGH(?=-\d)|#$/gi;
const ZERO_WIDTH_SPACE = "&#8203;";
/** GitHub looks for maths in the rendered text, where a backslash is already gone. It documents the `span` for this. */
const REPLACEMENTS: Readonly<Record<string, string>> = {
  "&": "&#38;",
  "<": "&#60;",
  ">": "&#62;",
  $: "<span>&#36;</span>",
};

const oneLine = (text: string, length: number): string => shorten(text.replace(SPACE_OR_CONTROL, " ").trim(), length);

function withoutHtmlOrLinks(text: string): string {
  return text.replace(HTML_OR_LINK, (found) => REPLACEMENTS[found] ?? found + ZERO_WIDTH_SPACE);
}

/** An author's words, made to stay words: no markup, link, mention, reference or quick action. */
export function words(text: string | undefined, length = LENGTHS.usual): string {
  if (!text) return "";
  const escaped = oneLine(text, length).replace(MARKUP, "\\$&");
  // With nothing between them, the marks around blank words would become a rule or a heading.
  return withoutHtmlOrLinks(escaped) || ZERO_WIDTH_SPACE;
}

/** The same within a line of HTML, where Markdown is not read and a backslash would show. */
export const wordsInHtml = (text: string): string => withoutHtmlOrLinks(oneLine(text, LENGTHS.usual));

/** It is indented, since a line could end a fence. */
export function codeBlock(lines: readonly string[]): string {
  const plain = lines.map((line) => line.replace(SPACE_OR_CONTROL, (found) => " ".repeat(found.length)));
  return plain.map((line) => `    ${line}`).join("\n");
}

export const MARKS = { good: "✅", warn: "⚠️", bad: "❌" };

export const row = (...cells: (string | undefined)[]): string => `| ${cells.join(" | ")} |`;
export const table = (...names: string[]): string => `${row(...names)}\n${row(...names.map(() => "---"))}`;
