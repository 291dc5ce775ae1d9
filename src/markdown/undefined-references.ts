// Reports `[text][label]` whose label is a slip for one that is defined.
import type { Root } from "mdast";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { lineIndex } from "../model/line-index.js";
import { groupBy } from "../model/plain-data.js";
import { shortlistOf } from "../model/shortlist.js";
import { likelySlip } from "../model/wording.js";
import { allNodes } from "./nodes.js";
import type { MarkdownOptions } from "./pipeline.js";
import { findReferences } from "./references.js";

/** Each label is compared with many definitions. */
const MOST_LABELS = 200;

const sortedLetters = (label: string): string => [...label.toLowerCase()].sort().join("");

/** Two letters that change places are one slip, though they count as two changes. */
function labelFinder(defined: readonly string[]): (label: string) => string | undefined {
  const byLetters = groupBy(defined, sortedLetters);
  const labelsLike = shortlistOf(defined);
  return (label) => {
    const shuffled = byLetters.get(sortedLetters(label)) ?? [];
    return likelySlip(label, shuffled, 2 / label.length + 0.01) ?? likelySlip(label, labelsLike(label), 0.2);
  };
}

const DEFINED_LABEL = /\[([^[\]\n]+)\]:/g;
const USED_LABEL = /\[([^[\]]*)\](?=\[([^[\]]*)\])/g;

/** Most pages define every label that they use, which their text shows without a walk of the tree. */
function mayMissLabel(source: string): boolean {
  if (!source.includes("][") || !source.includes("]:")) return false;
  const defined = new Set([...source.matchAll(DEFINED_LABEL)].map(([, label]) => label));
  return [...source.matchAll(USED_LABEL)].some(([, text, label]) => !defined.has(label || text));
}

/** Only a label that is nearly a defined one is reported: any other may be prose, or a plugin's cross-reference. */
export function undefinedReferences(tree: Root, source: string, { path }: MarkdownOptions): Diagnostic[] {
  if (!mayMissLabel(source)) return [];
  const nodes = allNodes(tree);
  const defined = nodes.flatMap((node) => (node.type === "definition" ? (node.label ?? node.identifier) : []));
  const written = nodes
    .flatMap((node) => ("children" in node ? findReferences(node.children, source) : []))
    .slice(0, MOST_LABELS);
  const likelyLabel = labelFinder(defined);
  const locate = lineIndex(source);
  return written.flatMap(({ label, brackets: [, , labelOpening] }) => {
    const meant = likelyLabel(label);
    if (meant === undefined || meant.toLowerCase() === label.toLowerCase()) return [];
    const message = `The label "${label}" is not defined, so this is no link.`;
    return diagnostic("reference-undefined", path, locate(labelOpening.offset), message, `Did you mean "${meant}"?`);
  });
}
