// The hashes that bind records to code.
import type { Change, Version } from "../../model/change.js";
import type { Binding, EventOf, Run } from "../../model/events.js";
import { remember, rememberFor } from "../../model/plain-data.js";
import { sha256 } from "../../parse/source.js";

export function diffOf<Item extends Change>(changes: readonly Item[], digestOf: (change: Item) => string): string {
  const changed = changes.filter(({ digest }) => digest);
  const digests = changed.map((change) => `${change.path}\0${digestOf(change)}`).sort();
  return sha256(digests.join("\0"));
}

export function bindingOf(changes: readonly (Change & { readonly own?: string })[], contract: string): Binding {
  const diff = diffOf(changes, ({ digest }) => digest);
  const isStacked = changes.some(({ own }) => own);
  const own = isStacked ? diffOf(changes, (change) => change.own ?? change.digest) : undefined;
  return { diff, own, contract, unsaved: changes.flatMap(({ unsaved }) => unsaved) };
}

/** The one value that a receipt holds for both the diff and the contract. */
export const fingerprintOf = ({ diff, contract }: Binding): string => sha256(`${contract}\0${diff}`);

/** Whether both are of the same change, whatever lay below it then and now. */
export function sameDiff(then: Binding, now: Binding, earlierDiffs: readonly string[] = []): boolean {
  const present = [now.diff, now.own, ...earlierDiffs];
  return present.includes(then.diff) || (then.own !== undefined && present.includes(then.own));
}

/** Committing what was reviewed changes nothing; a version in HEAD or the index that was not there then does. */
export function sameCode(then: Binding, now: Binding, earlierDiffs: readonly string[] = []): boolean {
  const seen = new Set(then.unsaved);
  return sameDiff(then, now, earlierDiffs) && now.unsaved.every((digest) => seen.has(digest));
}

/** Of the whole tree, less the files that a run made and that are still as it made them. */
export function treeId(tree: ReadonlyMap<string, Version>, created: Run["created"] = []): string {
  const made = new Map(created.map(({ path, version }) => [path, version]));
  const entries: string[] = [];
  for (const [path, version] of tree) {
    if (made.get(path) !== version) entries.push(`${path}\0${version}`);
  }
  return sha256(entries.sort().join("\0"));
}

/** Of the tree without these changes. */
export function baseTreeId(tree: ReadonlyMap<string, Version>, changes: readonly Change[]): string {
  const base = new Map(tree);
  for (const { path, before } of changes) {
    if (before) base.set(path, before);
    else base.delete(path);
  }
  return treeId(base);
}

/** Tells whether a run was of this tree. Each task's checks ask, and the answer takes a hash of the whole tree. */
export const isRunOf = rememberFor((tree: ReadonlyMap<string, Version>): ((run: Run) => boolean) => {
  const idWithout = remember((created) => treeId(tree, JSON.parse(created)));
  return rememberFor((run: Run) => run.tree === idWithout(JSON.stringify(run.created)));
});

type Approval = Pick<EventOf<"approved">, "contract" | "previous"> &
  Partial<Pick<EventOf<"approved">, "diff" | "own" | "waivesIndependence">>;

/** What an approver signs. An approval of a contract alone has no diff. */
export function approvalMessage(
  task: string,
  { diff = "", own, contract, waivesIndependence = false, previous }: Approval,
): string {
  const diffs = own ? `${diff}\nown-diff ${own}` : diff;
  return `casefile approval 1\ntask ${task}\ncontract ${contract}\ndiff ${diffs}\nwaives-independence ${waivesIndependence}\nafter ${previous}\n`;
}
