// Shapes that are one long page.
import type { PlaneFile } from "../files.js";
import { times } from "../plane/random.js";
import type { Words } from "./shape.js";

const nameOf = (words: Words): string => words(4).replaceAll(" ", "-");

export function longDocument(size: number, words: Words): PlaneFile[] {
  const parts = times(size, (at) => `## Part ${at}\n\n${words(75)} **${words(2)}** \`x\`.\n\n- ${words(50)}\n`);
  return [["long.md", parts.join("\n")]];
}

export function table(size: number, words: Words): PlaneFile[] {
  const rows = times(size, (at) => `| ${at} | ${words(6)} | *${words(2)}* |\n`);
  return [["table.md", `| A | B | C |\n| - | - | - |\n${rows.join("")}`]];
}

export function brokenAnchors(size: number, words: Words): PlaneFile[] {
  const part = (): string => `## ${words(4)}\n\n[See](#${nameOf(words)}).\n`;
  return [["anchors.md", times(size, part).join("\n")]];
}

export function wikiHeadings(size: number, words: Words): PlaneFile[] {
  const parts = times(size, () => words(4)).map((title) => `## ${title}\n\n[[#${title}]]\n`);
  return [["headings.md", parts.join("\n")]];
}

export function undefinedLabels(size: number, words: Words): PlaneFile[] {
  const part = (at: number): string => `[See][${nameOf(words)}].\n\n[${nameOf(words)}]: https://example.com/${at}\n`;
  return [["labels.md", times(size, part).join("\n")]];
}

export function ignoreComments(size: number): PlaneFile[] {
  const lines = times(size, (at) => `<!-- casefile-ignore link-broken -->\n[See](gone/${at}.md).\n`);
  return [["ignored.md", lines.join("\n")]];
}

export const longList = (size: number): PlaneFile[] => [["list.md", "- Item\n".repeat(size)]];

export const emojiMarks = (size: number): PlaneFile[] => [["emoji.md", `${"😀*".repeat(size)}\n`]];

/** The two parsers differ on its first line. */
export function doubtfulEmphasis(size: number, words: Words): PlaneFile[] {
  const parts = times(size, (at) => `## Release ${at}\n\n- ${words(8)}\n`);
  return [["releases.md", ["From 2\\**6 to 2\\**10.\n", ...parts].join("\n")]];
}
