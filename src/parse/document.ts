// One Markdown file, or one YAML file of a collection, to one document.

import type { TextSection } from "../markdown/outline.js";
import { renderMarkdown } from "../markdown/pipeline.js";
import type { Collection } from "../model/collection.js";
import { FILE_START } from "../model/diagnostic.js";
import type { Document } from "../model/document.js";
import { baseName, isYaml, MARKDOWN_EXTENSION, PLANE } from "../model/paths.js";
import { isSensorFile } from "../model/policy.js";
import type { Prose } from "../model/prose.js";
import { anything } from "../model/schemas/fields.js";
import { envelopeSchema } from "../model/schemas/frontmatter.js";
import type { Source } from "../model/source.js";
import { readCollected } from "./collection.js";
import { Fields } from "./fields.js";
import { appliesToOf, isInForce } from "./guidance.js";
import { parseMarkdownFile } from "./markdown-file.js";
import { readRelations } from "./relations.js";
import { checkSchema } from "./schema-check.js";
import { parseSensor } from "./sensor.js";
import { parseYaml } from "./yaml.js";
import { yamlPage } from "./yaml-page.js";

/** A file with frontmatter tends to open with a section such as "Description", which is no title. */
function titleFromProse(prose: Prose, hasFrontmatter: boolean): string | undefined {
  const heading =
    prose.lead ?? prose.headings.find(({ depth }) => depth === 1) ?? (hasFrontmatter ? undefined : prose.headings[0]);
  return heading?.text || undefined;
}

/** Any value but a plain no counts, since a mistake would publish the page. The field still shows among the others. */
function isDraft(frontmatter: unknown): boolean {
  const value = new Fields(frontmatter).word("draft");
  return value !== undefined && !/^(?:false|no|off|0)$/.test(value);
}

async function parseYamlFile(
  { path, text, diagnostics }: Source,
  draw: boolean,
  steps?: string,
): ReturnType<typeof parseMarkdownFile> {
  const yaml = parseYaml(text);
  const page = await renderMarkdown(yamlPage(text, yaml.value, steps), { path, draw });
  const faults = checkSchema(yaml, anything, "frontmatter-invalid", path).diagnostics;
  return { ...page, yaml, diagnostics: [...diagnostics, ...faults] };
}

export async function parseDocument(
  source: Source,
  draw: boolean,
  collection?: Collection,
): Promise<{ entry: Document; sections: TextSection[] }> {
  const { path } = source;
  const needsText = Object.values(collection?.fields ?? {}).some((from) => from.startsWith("#"));
  const { yaml, prose, sections, diagnostics } = await (isYaml(path)
    ? parseYamlFile(source, draw, collection?.steps)
    : parseMarkdownFile(source, { draw: draw || needsText }));
  const fields = new Fields(yaml?.value);
  const collected = collection && readCollected(collection, source, yaml, sections);
  const text = (name: keyof Collection["fields"], ...others: string[]): string | undefined =>
    collected?.read(name) ?? fields.text(name, ...others);
  const [id, corpus, order] = [text("id"), fields.word("corpus"), Number(fields.text("order"))];
  const idPath = collected ? collected.idPath : ["id"];
  const enveloped = yaml && !yaml.error && corpus === "product";
  const sensed = isSensorFile(path) && !yaml?.error ? parseSensor(path, yaml) : undefined;
  const isRule = /^\.ai\/(?:.*\/)?rules\//.test(path) && isInForce(fields);
  // Read apart, so that the page still shows them among the other fields.
  const appliesTo = isRule ? appliesToOf(new Fields(yaml?.value)) : [];
  const tags = collected?.read("tags");
  const entry: Document = {
    kind: "document",
    path,
    title: text("title") ?? titleFromProse(prose, yaml !== undefined) ?? baseName(path).replace(MARKDOWN_EXTENSION, ""),
    id,
    idPosition: id && yaml && idPath ? yaml.locate(idPath) : FILE_START,
    intact: !yaml?.error,
    corpus: corpus ?? (path.startsWith(`${PLANE}/`) ? "control-plane" : "product"),
    vocabulary: corpus === "product" ? "envelope" : collection && "collection",
    type: collected?.type ?? fields.word("type"),
    domain: text("domain"),
    status: text("status")?.toLowerCase(),
    owner: text("owner"),
    summary: text("summary", "description"),
    visibility: fields.word("visibility"),
    isDraft: isDraft(yaml?.value),
    order: Number.isFinite(order) ? order : undefined,
    tags: (tags ? [tags] : fields.texts("tags")).flatMap((list) => list.split(/\s*,\s*/)).filter(Boolean),
    relations: [...(yaml ? readRelations(fields, yaml.locate) : []), ...(collected?.relations ?? [])],
    // A YAML file's page shows all of it.
    extras: isYaml(path) ? [] : fields.extras(),
    prose,
    appliesTo: appliesTo.length > 0 ? appliesTo : undefined,
    sensor: sensed?.sensor,
    diagnostics: [
      ...diagnostics,
      ...(enveloped ? checkSchema(yaml, envelopeSchema(), "envelope-invalid", path).diagnostics : []),
      ...(sensed?.diagnostics ?? []),
    ],
  };
  return { entry, sections };
}
