// One Markdown file, or one YAML file of a collection, to one document.

import type { Root } from "mdast";
import type { TextSection } from "../markdown/outline.js";
import { renderMarkdown } from "../markdown/pipeline.js";
import type { Collection, CollectionField } from "../model/collection.js";
import { type Diagnostic, FILE_START } from "../model/diagnostic.js";
import type { PageRules } from "../model/docs-root.js";
import type { Document } from "../model/document.js";
import { isYaml, PLANE } from "../model/paths.js";
import { isSensorFile } from "../model/policy.js";
import { anything } from "../model/schemas/field-types.js";
import { type FrontmatterShape, productFieldsSchema } from "../model/schemas/frontmatter.js";
import type { Source } from "../model/source.js";
import { type Collected, needsOf, type ParsedFile, readCollected } from "./collection.js";
import { countBoxes } from "./collections/boxes.js";
import { asMember } from "./collections/built-in.js";
import { blocksOf } from "./collections/labels.js";
import { Fields, splitAtCommas } from "./fields.js";
import { appliesToOf, isDraft, isFollowed } from "./guidance.js";
import { readHero, textOfHero } from "./hero.js";
import { parseMarkdownFile } from "./markdown-file.js";
import { readPlacing } from "./placing.js";
import { readRelations } from "./relations.js";
import { checkSchema } from "./schema-check.js";
import { parseSensor } from "./sensor.js";
import { parseYaml, type Yaml } from "./yaml.js";
import { yamlPage } from "./yaml-page.js";

const RULE_FILE = /^\.ai\/(?:.*\/)?rules\//;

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

type Described = Partial<Pick<Document, CollectionField | "type">> & Pick<Document, "tags">;

/** What the collection finds outranks the field of the same name, which then stays among the extras. */
function readCollectionFields(fields: Fields<FrontmatterShape>, collected: Collected | undefined): Described {
  const read = (name: Exclude<CollectionField, "date">): string | undefined =>
    collected?.read(name) ?? fields.text(name);
  const collectedTags = collected?.read("tags");
  return {
    id: read("id"),
    title: read("title"),
    type: collected?.type ?? fields.word("type"),
    domain: read("domain"),
    status: read("status")?.toLowerCase(),
    date: collected?.read("date"),
    owner: read("owner"),
    summary: read("summary") ?? fields.undeclared.text("description"),
    tags: splitAtCommas(collectedTags ? [collectedTags] : fields.texts("tags")),
  };
}

function vocabularyOf(corpus: string | undefined, collection: Collection | undefined): Document["vocabulary"] {
  if (corpus === "product") return "envelope";
  return collection ? "collection" : undefined;
}

/** The paths that a rule in force is limited to, if any. */
function pathsOfRule(yaml: Yaml | undefined): string[] | undefined {
  // Read apart, so that the page still shows them among the other fields.
  const fields = new Fields(yaml?.value);
  const paths = isFollowed(fields) ? appliesToOf(fields) : [];
  return paths.length > 0 ? paths : undefined;
}

function checkProductFields({ path }: Source, yaml: Yaml | undefined): Diagnostic[] {
  if (!yaml || yaml.error) return [];
  return checkSchema(yaml, productFieldsSchema(), "envelope-invalid", path).diagnostics;
}

/** What a document is read with. */
interface Setting {
  readonly collection?: Collection;
  readonly rules?: PageRules;
  /** The files that it takes in. */
  readonly included?: readonly Source[];
}

/** The collection's checkboxes and labels are read on the way, since a lint keeps little of the text. */
async function parseFile(source: Source, draw: boolean, { collection, rules, included }: Setting) {
  if (isYaml(source.path)) return parseYamlFile(source, draw, collection?.steps);
  const needs = needsOf(collection);
  let found: Pick<ParsedFile, "boxes" | "blocks"> = {};
  function onTree(tree: Root, text: string): void {
    found = { boxes: needs.boxes ? countBoxes(tree) : undefined, blocks: needs.blocks ? blocksOf(tree, text) : [] };
  }
  const parsed = await parseMarkdownFile(source, { draw: draw || needs.sections, rules, included, onTree });
  return { ...parsed, ...found };
}

export async function parseDocument(
  source: Source,
  draw: boolean,
  setting: Setting = {},
): Promise<{ entry: Document; sections: TextSection[] }> {
  const { path } = source;
  const { collection, rules } = setting;
  const file = { source, ...(await parseFile(source, draw, setting)) };
  const { yaml, prose, sections, diagnostics } = file;

  const fields = new Fields<FrontmatterShape>(yaml?.value);
  const corpus = fields.word("corpus");
  const ownCollection = collection?.builtIn ? undefined : collection;
  const collected = ownCollection && readCollected(ownCollection, file);
  const { title, ...described } = readCollectionFields(fields, collected);
  const idPath = collected ? collected.idPath : fields.pathTo("id");
  const hero = rules && (await readHero(yaml?.value));
  const placing = readPlacing(prose, fields.undeclared, title, hero);
  const defaultCorpus = path.startsWith(`${PLANE}/`) ? "control-plane" : "product";
  const ownRelations = yaml ? readRelations(fields.each("relations"), yaml.locate) : [];
  const appliesTo = RULE_FILE.test(path) ? pathsOfRule(yaml) : undefined;
  const asSensor = isSensorFile(path) && !yaml?.error ? parseSensor(path, yaml) : undefined;
  const productFaults = corpus === "product" ? checkProductFields(source, yaml) : [];

  const entry: Document = {
    kind: "document",
    path,
    ...placing,
    slug: rules && new Fields(yaml?.value).text("slug"),
    ...described,
    idPosition: described.id && yaml && idPath ? yaml.locate(idPath) : FILE_START,
    intact: !yaml?.error,
    corpus: corpus ?? defaultCorpus,
    vocabulary: vocabularyOf(corpus, ownCollection),
    visibility: fields.word("visibility"),
    isDraft: isDraft(yaml?.value),
    relations: [...ownRelations, ...(collected?.relations ?? [])],
    // A YAML file's page shows all of it.
    extras: isYaml(path) ? [] : fields.extras(),
    hero,
    prose,
    appliesTo,
    sensor: asSensor?.sensor,
    diagnostics: [...diagnostics, ...productFaults, ...(asSensor?.diagnostics ?? [])],
  };
  return {
    // The product frontmatter says all that there is to say.
    entry: collection && corpus !== "product" ? asMember(entry, collection, file) : entry,
    sections: hero ? [{ anchor: "", heading: "", text: textOfHero(hero) }, ...sections] : sections,
  };
}
