// GitHub's alerts: a quotation that opens with `[!NOTE]` or the like.
import type { Element } from "hast";
import { sentenceCase } from "../model/wording.js";

const MARKER = /^\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)/i;

export function markAlert(quotation: Element): void {
  const paragraph = quotation.children.find((child) => child.type === "element");
  if (paragraph?.tagName !== "p") return;
  const [opening, second] = paragraph.children;
  if (opening?.type !== "text") return;
  const match = MARKER.exec(opening.value);
  if (!match) return;

  const kind = (match[1] ?? "").toLowerCase();
  opening.value = opening.value.slice(match[0].length);
  if (!opening.value && second?.type === "element" && second.tagName === "br") paragraph.children.splice(1, 1);
  const isEmptied = !opening.value && paragraph.children.length === 1;
  const content = isEmptied ? quotation.children.filter((child) => child !== paragraph) : quotation.children;
  quotation.tagName = "div";
  quotation.properties = { className: ["alert", `alert-${kind}`] };
  quotation.children = [
    {
      type: "element",
      tagName: "p",
      properties: { className: ["alert-title"] },
      children: [{ type: "text", value: sentenceCase(kind) }],
    },
    ...content,
  ];
}
