// What the rest of the site says of a source file.
import { isNoLongerInForce } from "../../../model/in-force.js";
import type { Entry, Model } from "../../../model/model.js";
import type { RepoPath } from "../../../model/paths.js";
import { groupBy, remember, unique } from "../../../model/plain-data.js";
import { anyPathTest } from "../../../validate/path-patterns.js";
import type { Work, WorkItem } from "../tasks/work.js";
import { activeTasksAllowing } from "./active-scopes.js";

export interface Mentions {
  readonly linkedFrom: readonly Entry[];
  readonly rules: readonly Entry[];
  /** The active tasks whose contracts allow it. */
  readonly allowedBy: readonly WorkItem[];
}

export function findMentions({ documents, targets, byPath }: Model, work: Work): (path: RepoPath) => Mentions {
  const links: { path: string; by: Entry }[] = [];
  for (const [source, itsTargets] of targets) {
    const entry = byPath.get(source);
    for (const target of itsTargets) {
      if (entry && target.kind === "file") links.push({ path: target.path, by: entry });
    }
  }
  const linksTo = groupBy(links, ({ path }) => path);
  const rules: { rule: Entry; applies: (path: string) => boolean }[] = [];
  for (const rule of documents) {
    if (rule.appliesTo && !isNoLongerInForce(rule)) rules.push({ rule, applies: anyPathTest(rule.appliesTo) });
  }
  return remember((path) => ({
    linkedFrom: unique(linksTo.get(path)?.map(({ by }) => by) ?? []),
    rules: rules.filter(({ applies }) => applies(path)).map(({ rule }) => rule),
    allowedBy: activeTasksAllowing(work, path as RepoPath),
  }));
}
