// A spec file to a blueprint: its metadata, and its sections in the order of its preset.
import { defaultParser } from "../../markdown/parser.js";
import type { Extra } from "../../model/document.js";
import { baseName } from "../../model/paths.js";
import type { Prose } from "../../model/prose.js";
import type { Source } from "../../model/source.js";
import { sameWords, suggest } from "../../model/wording.js";
import { Fields } from "../../parse/fields.js";
import { splitFrontmatter } from "../../parse/frontmatter.js";
import { checkFrontmatter } from "../../parse/frontmatter-check.js";
import type { Reader } from "./blocks.js";
import { type Block, type BlueprintFinding, readBlocks } from "./blocks.js";
import { cutAtHeadings, type LineRange } from "./pieces.js";
import { pieceReader } from "./reader.js";
import type { Preset, SectionKind } from "./schema.js";
import { DEFAULT_PRESET, PRESETS, SECTIONS, sectionsOf } from "./schema.js";

export interface BlueprintSection {
  readonly title: Prose;
  readonly blocks: readonly Block[];
  readonly sources: readonly string[];
  /** Why its author still has to decide something. */
  readonly undecided: readonly string[];
}

export interface Blueprint {
  readonly title: string;
  readonly status?: string;
  readonly metadata: readonly Extra[];
  /** What stands above the first section. */
  readonly opening: readonly Block[];
  readonly sections: readonly BlueprintSection[];
  /** Every piece of Markdown in it. */
  readonly proses: readonly Prose[];
  readonly findings: readonly BlueprintFinding[];
}

/** What follows the name in each comment of the form `<!-- ai:NAME … -->`. */
function markers({ nodes }: LineRange, name: string): string[] {
  const html = nodes.filter((node) => node.type === "html");
  const comments = html.map(({ value }) => value).join("\n");
  return [...comments.matchAll(new RegExp(`<!--\\s*ai:${name}\\b(.*?)-->`, "gs"))].map(([, rest = ""]) =>
    rest.trim().replace(/^reason="(.*)"$/s, "$1"),
  );
}

function readMetadata(fields: Fields, clean: (text: string) => string): Extra[] {
  const relations = fields.each("relations", "target").map((one): Extra => {
    const type = one.text("type") ?? "related";
    const target = one.text("target");
    const others = one.extras().map(([, value]) => value);
    return [type, [target, ...others].join(" · ")];
  });
  return [...fields.extras(), ...relations].map(([key, value]) => {
    // It is often the key that shows a value to be a secret, so the two are redacted together.
    const line = clean(`${key}: ${value}`);
    return [clean(key), line.slice(`${clean(key)}: `.length)];
  });
}

function kindOf(heading: string): SectionKind | undefined {
  return SECTIONS.find(({ title, aliases = [] }) => [title, ...aliases].some((name) => sameWords(heading, name)));
}

/** In the order of the preset. The sections that it lacks follow, in the order of the file. */
async function readSections(
  reader: Reader,
  parts: ReturnType<typeof cutAtHeadings>["parts"],
  preset: Preset,
  title: string,
): Promise<BlueprintSection[]> {
  const order = sectionsOf(preset);
  const sections = [];
  for (const { heading, body } of parts) {
    const kind = kindOf(heading.text);
    const blocks = await readBlocks(reader, body, kind);
    // An unknown heading is the author's own text, even with nothing below it.
    if (blocks.length === 0 && (kind || sameWords(heading.text, title))) continue;
    sections.push({
      rank: kind && order.includes(kind) ? order.indexOf(kind) : order.length,
      title: await reader.label({ ...heading, text: heading.text || "Untitled" }),
      blocks,
      sources: markers(body, "source"),
      undecided: markers(body, "needs-judgment"),
    });
  }
  return sections.sort((left, right) => left.rank - right.rank);
}

/** Counted from 1. */
function lineAfterFrontmatter(lines: readonly string[]): number {
  const closingLine = lines.findIndex((line, at) => at > 0 && line.startsWith("---")) + 1;
  return closingLine + 1;
}

/** `clean` redacts. It runs before highlighting, which would cut a secret into parts that no pattern finds. */
export async function parseBlueprint({ path, text }: Source, clean: (text: string) => string): Promise<Blueprint> {
  const { yaml, markdown, fenced = false } = splitFrontmatter(text);
  const source = clean(markdown).replaceAll("\0", "\ufffd").toWellFormed();
  const lines = source.split("\n");
  const { children: nodes } = await (await defaultParser())(source, fenced);
  const { reader, findings, proses } = pieceReader(path, lines, nodes);
  findings.push(...checkFrontmatter(yaml, path));

  const fields = new Fields(yaml?.value);
  // Read from a copy, so that the preset is still shown among the metadata.
  const named = new Fields(yaml?.value).word("preset") ?? DEFAULT_PRESET;
  const preset = PRESETS.find((name) => name === named);
  if (!preset) {
    const fix = suggest(named, PRESETS, `Use one of ${PRESETS.join(", ")}.`);
    reader.fault("blueprint-preset-unknown", yaml?.locate(["preset"]).line ?? 1, `There is no preset "${named}".`, fix);
  }
  const title = clean(fields.text("title") ?? "");
  if (!title) reader.fault("blueprint-key-missing", 1, "The frontmatter has no title.", 'Add "title: …" to it.');
  const status = fields.text("status");

  const from = fenced ? lineAfterFrontmatter(lines) : 1;
  const { before, parts } = cutAtHeadings(lines, { from, to: lines.length + 1, nodes }, 1);
  const opening = await readBlocks(reader, before, undefined);
  const sections = await readSections(reader, parts, preset ?? DEFAULT_PRESET, title);
  return {
    title: title || baseName(path),
    status: status && clean(status),
    metadata: readMetadata(fields, clean),
    opening,
    sections,
    proses,
    findings,
  };
}
