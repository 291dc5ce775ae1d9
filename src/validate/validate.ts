// Joins the parsed records into the model, and runs every check on it. The second half, here, is about their text.

import { compareDiagnostics, type Diagnostic, type Ignore } from "../model/diagnostic.js";
import { sourcesOfRoots } from "../model/docs-root.js";
import { proseOf } from "../model/entries.js";
import type { Entry, Model } from "../model/model.js";
import type { RepoPath } from "../model/paths.js";
import { groupBy } from "../model/plain-data.js";
import type { LinkTarget } from "../model/prose.js";
import type { Edge } from "../model/relations.js";
import type { ReadListed } from "../model/source.js";
import { withTextsFrom } from "./catalogue.js";
import { inferredEdges } from "./edges.js";
import { linkFindings, type ResolvedLinks, resolveProse, withoutRepeats } from "./included-links.js";
import { lineChecker } from "./line-links.js";
import { joinRecords, type ParsedRepository, type Records } from "./records.js";
import { checkSections } from "./sections.js";
import { applySeverities } from "./severities.js";
import { softened } from "./softened.js";

/** What one entry's text adds to the model. It depends on no other text than that of the entries that it links to. */
export interface CheckedText {
  readonly entry: Entry;
  readonly links: readonly ResolvedLinks[];
  readonly edges: readonly Edge[];
  readonly findings: readonly Diagnostic[];
}

/** The model, and the parts that it was put together from. */
export interface Validation {
  readonly model: Model;
  readonly records: Records;
  readonly texts: readonly CheckedText[];
}

export function textChecker({ known, catalogue }: Records, read: ReadListed): (entry: Entry) => CheckedText {
  const current = withTextsFrom(catalogue, known.byPath);
  const checkLines = lineChecker(read);
  // A page that is a root's navigation, such as `SUMMARY.md`, links to every other, and so says nothing of any.
  const lists = sourcesOfRoots(known.roots);
  return (entry) => {
    const links = proseOf(entry).map((prose) => resolveProse(prose, current));
    const findings = links.flatMap(({ prose, targets }) => checkLines(prose, targets));
    if (entry.kind === "document") findings.push(...checkSections(entry, known.config.docs.sections));
    return { entry, links, edges: lists.has(entry.path) ? [] : inferredEdges(entry, links), findings };
  };
}

type Graph = Pick<Model, "edges" | "outgoing" | "incoming">;

export function graphOf({ declaredEdges }: Records, texts: readonly CheckedText[]): Graph {
  const edges = [...declaredEdges];
  for (const text of texts) for (const edge of text.edges) edges.push(edge);
  return { edges, outgoing: groupBy(edges, ({ from }) => from), incoming: groupBy(edges, ({ to }) => to) };
}

export function putTogether(
  records: Records,
  texts: readonly CheckedText[],
  { edges, outgoing, incoming }: Graph,
  ignores: readonly Ignore[],
): Validation {
  const { documents, config } = records.known;
  const links: ResolvedLinks[] = [];
  const targets = new Map<RepoPath, readonly LinkTarget[]>();
  const inTexts: Diagnostic[] = [];
  for (const text of texts) {
    for (const finding of text.findings) inTexts.push(finding);
    for (const resolved of text.links) {
      if (resolved.own.length > 0 || resolved.included.length > 0) links.push(resolved);
      targets.set(resolved.prose.path, resolved.targets);
    }
  }
  const inDocuments = withoutRepeats(documents.flatMap((document) => document.diagnostics));
  const found = [linkFindings(links), inDocuments, inTexts, records.findings].flat();
  const diagnostics = applySeverities(softened(found, documents), withoutRepeats(ignores), config.docs.severities);
  const model = {
    ...records.known,
    edges,
    outgoing,
    incoming,
    targets,
    diagnostics: diagnostics.sort(compareDiagnostics),
  };
  return { model, records, texts };
}

export function validate(parsed: ParsedRepository): Validation {
  const records = joinRecords(parsed);
  const { documents, tasks } = records.known;
  const texts = [...documents, ...tasks].map(textChecker(records, parsed.read));
  return putTogether(records, texts, graphOf(records, texts), parsed.ignores ?? []);
}
