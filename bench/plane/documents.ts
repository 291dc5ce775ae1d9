// Typed documents, each related to a few earlier ones so that the graph has no cycle.
import type { PlaneFile } from "../files.js";
import { body, diagram, type Page } from "./markdown.js";
import { at, times } from "./random.js";
import type { Text } from "./text.js";

export interface PlannedDocument extends Page {
  readonly id: string;
  readonly type: string;
}

const KINDS = [
  { folder: "rules", type: "rule" },
  { folder: "workflows", type: "workflow" },
  { folder: "project", type: "project-doc" },
  { folder: "project", type: "decision" },
  { folder: "project", type: "spec" },
];
const DOMAINS = times(12, (index) => `area-${index + 1}`);
const RELATIONS = ["relates_to", "depends_on", "informs", "references"];

export function planDocuments(text: Text, count: number): PlannedDocument[] {
  return times(count, (index) => {
    const { folder, type } = at(KINDS, index % KINDS.length);
    const id = `${type}-${text.name()}-${index + 1}`;
    return { id, type, path: `.ai/${folder}/${id}.md`, title: text.title() };
  });
}

export function* documentFiles(
  text: Text,
  documents: readonly PlannedDocument[],
  diagramShare: number,
): Generator<PlaneFile> {
  for (const [index, document] of documents.entries()) {
    const earlier = () => at(documents, text.between(0, index - 1)).id;
    const targets = new Set(times(Math.min(index, text.between(1, 3)), earlier));
    const relations = [...targets].map((target) => `\n  - type: ${text.pick(RELATIONS)}\n    target: ${target}`);
    const frontmatter = [
      `id: ${document.id}`,
      `type: ${document.type}`,
      `domain: ${text.pick(DOMAINS)}`,
      "status: active",
      "owner: platform",
      relations.length > 0 ? `relations:${relations.join("")}` : "relations: []",
    ].join("\n");
    const figure = text.next() < diagramShare ? `\n${diagram(text)}\n` : "";
    const prose = body(text, document, text.between(3, 11), documents);
    yield [document.path, `---\n${frontmatter}\n---\n\n${prose}${figure}`];
  }
}
