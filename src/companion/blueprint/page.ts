// A blueprint as one HTML file.
import type { Extra } from "../../model/document.js";
import type { RepoPath } from "../../model/paths.js";
import type { LinkTarget, Prose } from "../../model/prose.js";
import { REPORT_MARK } from "../../model/report-stamp.js";
import { sentenceCase } from "../../model/wording.js";
import { dataUrl, leadView, proseHtml, type Surface } from "../../render/prose.js";
import { renderTemplate } from "../../render/templates.js";
import type { SpecBlockView, SpecCardView, SpecSectionView } from "../../render/views/blueprint.js";
import { renderSheet, sheetSurface } from "../../report/draw/shell.js";
import type { Block, Card } from "./blocks.js";
import type { Blueprint } from "./parse.js";

export interface Linked {
  readonly targets: ReadonlyMap<Prose, readonly LinkTarget[]>;
  readonly pictures: ReadonlyMap<RepoPath, Buffer>;
  /** By the path as written: its bytes, or why it is not shown. */
  readonly evidence: ReadonlyMap<string, Buffer | string>;
}

const METHOD_TONES: Readonly<Record<string, string>> = {
  GET: "live",
  POST: "good",
  PUT: "warn",
  PATCH: "warn",
  DELETE: "bad",
};
/** A value with more characters than this gets a wider place. */
const LONGEST_SHORT_VALUE = 22;

function metadataView([name, value]: Extra) {
  return { name: name === "id" ? "ID" : sentenceCase(name), value, isLong: value.length > LONGEST_SHORT_VALUE };
}

function pictureView(path: string, linked: Linked): SpecCardView["pictures"][number] {
  const found = linked.evidence.get(path);
  if (typeof found === "string") return { path, url: undefined, problem: found };
  return { path, url: dataUrl(path, found), problem: undefined };
}

function cardView(card: Card, surface: Surface, linked: Linked): SpecCardView {
  const { title, tag, body } = card;
  return {
    name: title?.lead?.text ?? "this record",
    heading: title && leadView(title, surface),
    method: tag ? { name: tag, tone: METHOD_TONES[tag] ?? "plain" } : undefined,
    missing: card.missing,
    body: body?.html.trim() ? proseHtml(body, surface) : undefined,
    rows: card.rows.map(({ label, value }) => ({
      label: leadView(label, surface),
      lead: leadView(value, surface),
      html: proseHtml(value, surface),
    })),
    pictures: card.evidence.map(({ text }) => pictureView(text, linked)),
  };
}

function blockView(block: Block, surface: Surface, linked: Linked): SpecBlockView {
  if ("prose" in block) return { kind: "prose", html: proseHtml(block.prose, surface) };
  const cards = block.cards.map((card) => cardView(card, surface, linked));
  return { kind: "cards", cards, areRecords: block.records };
}

function sectionView(section: Blueprint["sections"][number], surface: Surface, linked: Linked): SpecSectionView {
  const lead = leadView(section.title, surface);
  return {
    anchor: lead?.anchor ?? "",
    title: section.title.lead?.text ?? "",
    titleHtml: lead?.html ?? "",
    undecided: section.undecided,
    blocks: section.blocks.map((block) => blockView(block, surface, linked)),
    sources: section.sources,
  };
}

export function renderBlueprint(project: string | undefined, blueprint: Blueprint, linked: Linked): string {
  const surface: Surface = {
    ...sheetSurface(new Map(), linked.pictures),
    targetsOf: (prose) => linked.targets.get(prose) ?? [],
  };
  const body = renderTemplate("blueprint/page", {
    title: blueprint.title,
    status: blueprint.status?.toLowerCase(),
    metadata: blueprint.metadata.map(metadataView),
    findings: blueprint.findings,
    hasErrors: blueprint.findings.some(({ severity }) => severity === "error"),
    opening: blueprint.opening.map((block) => blockView(block, surface, linked)),
    sections: blueprint.sections.map((section) => sectionView(section, surface, linked)),
  });
  return renderSheet({
    title: blueprint.title,
    eyebrow: [project, "Blueprint"],
    body,
    stamp: `${REPORT_MARK} blueprint`,
    styles: ["blueprint.css"],
  });
}
