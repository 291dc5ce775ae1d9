// Tells which of the files that have come are files that have gone, under a new name.
import type { CodeFile } from "../../model/code.js";
import { proseOf } from "../../model/entries.js";
import type { Entry } from "../../model/model.js";
import { baseName, type RepoPath } from "../../model/paths.js";
import { groupBy } from "../../model/plain-data.js";

/** What has a page of its own. */
export type Subject = Entry | CodeFile;

function contentOf(subject: Subject): string {
  if (!("kind" in subject)) return subject.symbols.map(({ name }) => name).join();
  const parts = proseOf(subject).map(({ html }) => html);
  return parts.join("");
}

/** What a rename may leave as it was, the surest first. An empty trait tells nothing. */
const TRAITS: readonly ((subject: Subject) => string | undefined)[] = [
  (subject) => ("kind" in subject ? subject.id : undefined),
  (subject) => contentOf(subject) && baseName(subject.path) + contentOf(subject),
  contentOf,
  (subject) => ("kind" in subject ? subject.title : undefined),
];

/** Each old path with its new one. A trait that several on either side share decides nothing. */
export function matchRenames(gone: readonly Subject[], come: readonly Subject[]): Map<RepoPath, RepoPath> {
  const renames = new Map<RepoPath, RepoPath>();
  if (gone.length === 0 || come.length === 0) return renames;
  for (const traitOf of TRAITS) {
    const taken = new Set(renames.values());
    const unmatched = gone.filter(({ path }) => !renames.has(path));
    const free = come.filter(({ path }) => !taken.has(path));
    const candidates = groupBy(free, traitOf);
    for (const [trait, [from, ...rivals]] of groupBy(unmatched, traitOf)) {
      const [to, ...others] = candidates.get(trait) ?? [];
      const isAlone = rivals.length === 0 && others.length === 0;
      if (trait && from && to && isAlone) renames.set(from.path, to.path);
    }
  }
  return renames;
}
