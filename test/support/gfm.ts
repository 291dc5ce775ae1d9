// Markdown as GitHub draws it: its own renderer, cmark-gfm, and then only the HTML that it allows.
import { execFileSync, spawnSync } from "node:child_process";
import { raw } from "hast-util-raw";
import { sanitize } from "hast-util-sanitize";
import { describe } from "vitest";

const EXTENSIONS = ["table", "strikethrough", "autolink", "tagfilter", "tasklist", "footnotes"];
/** In a comment, each line break is kept. */
const FLAGS = ["--unsafe", "--hardbreaks", ...EXTENSIONS.flatMap((name) => ["--extension", name])];
const SEPARATOR = "<!-- next comment -->";

const skip = !process.env.CI && spawnSync("cmark-gfm", ["--version"]).status !== 0;
if (skip) process.stderr.write("\n*** GFM TESTS SKIPPED. Install cmark-gfm. ***\n\n");

export const describeWithGfm = describe.skipIf(skip);

/** Each comment's HTML tree, from one run. A comment that leaves a block open swallows the next. */
export function renderComments(comments) {
  const input = comments.join(`\n${SEPARATOR}\n\n`);
  const output = execFileSync("cmark-gfm", FLAGS, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
  return output.split(SEPARATOR).map((value) => sanitize(raw({ type: "root", children: [{ type: "raw", value }] })));
}

export const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];
export const elementsIn = (node, name) => nodesIn(node).filter(({ tagName }) => tagName === name);
export const textsIn = (node) => nodesIn(node).flatMap(({ type, value }) => (type === "text" ? value : []));

/** The elements and the text that a reader sees. A `span` has no look, and a zero-width space no width. */
export function seenIn(node) {
  if (node.type === "text") return node.value.replaceAll("\u200b", "").replaceAll("<", "&lt;");
  const inside = node.children.map(seenIn).join("");
  const isPlain = node.type === "root" || node.tagName === "span";
  return isPlain ? inside : `<${node.tagName}>${inside}</${node.tagName}>`;
}
