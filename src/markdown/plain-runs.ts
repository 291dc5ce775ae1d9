// Most of a page is words, code and emphasis with nothing to escape. Each such run becomes one node that has its HTML,
// so the steps that follow have a quarter of the nodes to convert, walk and serialise.
import type { Text } from "hast";
import type { Nodes, Parent, PhrasingContent } from "mdast";
import { wordsOf } from "./nodes.js";

/** In the HTML tree, it is text to every step but the last, which writes `html` in its place. */
export interface PlainRun extends Text {
  html: string;
}

/** In the Markdown tree, it only carries the run. */
export interface PlainRunNode {
  readonly type: "plainRun";
  readonly run: PlainRun;
}

const TAGS: Readonly<Record<string, string>> = { emphasis: "em", strong: "strong", delete: "del" };
/** What the converter or the serialiser would change. */
const SPECIAL_IN_TEXT = /[<&\r]|[ \t]\n|\n[ \t]/;
const SPECIAL_IN_CODE = /[<&\r\n]/;

/** Undefined for a node that is not plain. */
function plainHtml(node: PhrasingContent): string | undefined {
  if (node.data) return undefined;
  if (node.type === "text") return SPECIAL_IN_TEXT.test(node.value) ? undefined : node.value;
  if (node.type === "inlineCode") return SPECIAL_IN_CODE.test(node.value) ? undefined : `<code>${node.value}</code>`;
  const tag = TAGS[node.type];
  if (!tag || !("children" in node)) return undefined;
  const parts = node.children.map(plainHtml);
  return parts.includes(undefined) ? undefined : `<${tag}>${parts.join("")}</${tag}>`;
}

function withRuns(children: readonly PhrasingContent[]): Parent["children"] {
  const nodes: (PhrasingContent | PlainRunNode)[] = [];
  for (const child of children) {
    const last = nodes[nodes.length - 1];
    // The converter trims what follows a line break.
    const html = last?.type === "break" ? undefined : plainHtml(child);
    if (html === undefined) {
      nodes.push(child);
    } else if (last?.type === "plainRun") {
      last.run.value += wordsOf(child);
      last.run.html += html;
    } else {
      nodes.push({ type: "plainRun", run: { type: "text", value: wordsOf(child), html } });
    }
  }
  return nodes as Parent["children"];
}

const HOLDS_PROSE = new Set(["blockquote", "list", "listItem", "table", "tableRow"]);

/** Changes the block in place. One that a syntax of ours has made into something else is left as it is. */
export function joinPlainRuns(block: Nodes): void {
  if (block.data || !("children" in block)) return;
  if (block.type === "paragraph" || block.type === "tableCell") (block as Parent).children = withRuns(block.children);
  else if (HOLDS_PROSE.has(block.type)) for (const child of block.children) joinPlainRuns(child);
}
