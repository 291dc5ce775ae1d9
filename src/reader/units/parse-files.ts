// A unit's bytes to its entry and its share of the search index.

import type { TextSection } from "../../markdown/outline.js";
import type { Ignore } from "../../model/diagnostic.js";
import type { Document } from "../../model/document.js";
import { includedAt } from "../../model/included.js";
import type { Entry } from "../../model/model.js";
import { isPage } from "../../model/paths.js";
import { groupBy, lazy } from "../../model/plain-data.js";
import type { Source, SourceFile } from "../../model/source.js";
import { parseDocument } from "../../parse/document.js";
import { findIgnores } from "../../parse/ignores.js";
import type { IncludedSource } from "../../parse/includes/file-lines.js";
import type { PageSource } from "../../parse/markdown-file.js";
import { decode } from "../../parse/source.js";
import type { Unit } from "../../project/units.js";
import { indexPage, type PageIndex } from "../../search/page-index.js";
import type { ParsedUnit } from "./parsed-unit.js";

const GENERATED_BANNER = /^<!-- GENERATED FROM \.ai\//m;
const BANNER_WITHIN_CHARACTERS = 2000;

const isGenerated = ({ text }: Source): boolean => GENERATED_BANNER.test(text.slice(0, BANNER_WITHIN_CHARACTERS));

function indexEntry(entry: Entry, sections: TextSection[]): PageIndex {
  const isTask = entry.kind === "task";
  const keywords = isTask ? [entry.contract.feature] : [entry.path, entry.domain, entry.owner, ...entry.tags];
  const summary = !isTask && entry.summary ? [{ anchor: "", heading: "", text: entry.summary }] : [];
  return indexPage({
    keywords: [entry.id, ...keywords].filter((word) => word !== undefined),
    sections: [...summary, ...sections],
  });
}

function byNameIn(folder: string, sources: readonly Source[]): Map<string, Source> {
  return new Map(sources.map((source) => [source.path.slice(folder.length + 1), source]));
}

/** The comments in included files that are about a line with one of the page's links or findings. */
function ignoresInIncluded({ prose, diagnostics }: Document, included: readonly Source[]): Ignore[] {
  const ignores = included.filter(({ path }) => isPage(path)).flatMap(findIgnores);
  if (ignores.length === 0) return [];
  const places = [...prose.links.flatMap((link) => includedAt(link) ?? []), ...diagnostics];
  return ignores.filter(({ file, firstLine, lastLine }) =>
    places.some((place) => place.file === file && place.line >= firstLine && place.line <= lastLine),
  );
}

export function withAliases({ aliases }: Unit, sources: readonly Source[]): readonly IncludedSource[] {
  if (!aliases) return sources;
  const byFile = groupBy(aliases, ([, file]) => file);
  return sources.map((source) => ({ ...source, aliases: byFile.get(source.path)?.map(([alias]) => alias) }));
}

/** A thread that gets no task is spared the schemas of their records. */
const taskParser = lazy(() => import("../../parse/task.js"));

export const parseFiles = (unit: Unit, files: readonly SourceFile[], draw: boolean): Promise<ParsedUnit> =>
  parseSources(unit, withAliases(unit, files.map(decode)), draw);

export async function parseSources(unit: Unit, sources: readonly PageSource[], draw: boolean): Promise<ParsedUnit> {
  const [first, ...included] = sources;
  if (!first) return {};
  // A page that has gone leaves only the files that it took in.
  if (!unit.task && (first.path !== unit.path || isGenerated(first))) return {};
  const { entry, sections } = unit.task
    ? await (await taskParser()).parseTask(unit.task, byNameIn(unit.path, sources), draw)
    : await parseDocument(first, draw, { collection: unit.collection, rules: unit.rules, included });
  return {
    entry,
    ignores:
      entry.kind === "task"
        ? sources.flatMap(findIgnores)
        : [...findIgnores(first), ...ignoresInIncluded(entry, included)],
    index: draw ? indexEntry(entry, sections) : undefined,
  };
}
