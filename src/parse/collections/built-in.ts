// Reads a document as its built-in collection says. Whatever its own frontmatter says comes first.
import type { BuiltInRelation, Collection } from "../../model/collection.js";
import { FILE_START } from "../../model/diagnostic.js";
import type { Document } from "../../model/document.js";
import { type RepoPath, resolvePath } from "../../model/paths.js";
import type { Prose } from "../../model/prose.js";
import { titleHeading } from "../../model/title-heading.js";
import { type ParsedFile, readCollected } from "../collection.js";
import { Fields, splitAtCommas } from "../fields.js";
import { excerptUnder } from "./excerpt.js";
import { opensWithPhrase, statedRelations } from "./phrases.js";

const LONGEST_STATUS = 1000;

/** The top heading without its label. Undefined if nothing else is in it. */
function titleWithout(labels: readonly string[], prose: Prose): string | undefined {
  const heading = titleHeading(prose) ?? "";
  const [opening = "", ...rest] = heading.split(":");
  const isLabelled = labels.some((label) => label.toLowerCase() === opening.trim().toLowerCase());
  return (isLabelled ? rest.join(":").trim() : heading) || undefined;
}

/** Nothing else checks a link in the frontmatter, so none of these is optional. */
function relationsInStatus({ yaml }: ParsedFile): BuiltInRelation[] {
  const text = new Fields(yaml?.value).text("status")?.slice(0, LONGEST_STATUS);
  if (!yaml || !text) return [];
  const relations = statedRelations({ text, under: "", isAtTop: true, ...yaml.locate(["status"]) });
  return relations.map((relation) => ({ ...relation, isOptional: false }));
}

function relationsInText({ blocks = [], expansion }: ParsedFile): BuiltInRelation[] {
  return blocks.flatMap(statedRelations).map((relation) => ({ ...relation, ...expansion?.originOf(relation) }));
}

function linesMatching(pattern: string | undefined, text: string): number[] {
  const expression = pattern ? new RegExp(pattern, "m") : undefined;
  if (!expression?.test(text)) return [];
  return text.split("\n").flatMap((line, at) => (expression.test(line) ? at + 1 : []));
}

function statusOf(own: string | undefined, found: string | undefined, relations: readonly BuiltInRelation[]) {
  if (own) return opensWithPhrase(own) === "superseded_by" ? "superseded" : own;
  // "Accepted" often stays above the line that names the successor.
  return relations.some(({ type }) => type === "superseded_by") ? "superseded" : found;
}

/** `own` is the document as its frontmatter gives it, and stays as it is if it turns out not to belong. */
export function asMember(own: Document, collection: Collection, file: ParsedFile): Document {
  const reading = collection.builtIn;
  if (!reading) return own;
  const { folder, titleLabels, excerptUnder: headings, names = [], ties = [] } = reading;
  const { read, fill, type, relations: ofFields } = readCollected(collection, file);
  const pathOf = (template?: string): RepoPath | undefined =>
    template === undefined ? undefined : resolvePath(folder, fill(template) ?? "");

  const relations: BuiltInRelation[] = [
    ...ofFields,
    ...(reading.readsPhrases ? [...relationsInStatus(file), ...relationsInText(file)] : []),
    ...ties.map(({ type, from, to }) => ({
      type,
      from: pathOf(from),
      target: `/${pathOf(to)}`,
      isOptional: true,
      ...FILE_START,
    })),
  ];
  const status = statusOf(own.status, read("status") ?? reading.status, relations);
  if (reading.needsStatus && !status) return own;
  const ownTitle = new Fields(file.yaml?.value).text("title");
  const title = ownTitle ?? (titleLabels && titleWithout(titleLabels, own.prose)) ?? read("title");

  return {
    ...own,
    title: title ?? own.title,
    isUntitled: own.isUntitled && title === undefined,
    label: own.label ?? reading.label,
    position: own.position ?? reading.position,
    type: own.type ?? type,
    status,
    date: read("date"),
    owner: own.owner ?? read("owner"),
    tags: own.tags.length > 0 ? own.tags : splitAtCommas([read("tags") ?? ""]),
    prose: headings ? { ...own.prose, excerpt: excerptUnder(headings, file.sections) } : own.prose,
    builtIn: {
      folder,
      gaveType: own.type === undefined,
      names: names.flatMap((template) => fill(template) ?? []),
      relations,
      boxes: file.boxes,
      progressFrom: pathOf(reading.progressFrom),
      work: reading.idleStatuses?.includes(status ?? "") ? undefined : reading.work,
      hasLocalId: reading.hasLocalId,
      isArchived: reading.isArchived,
      excusedLines: linesMatching(reading.excusedLines, file.source.text),
    },
  };
}
