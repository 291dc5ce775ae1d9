// The hashes that bind records to code.
import type { Change, Version } from "../../model/change.js";
import type { Binding, EventOf, Run } from "../../model/events.js";
import { lazy, rememberFor } from "../../model/plain-data.js";
import { sha256 } from "../../parse/source.js";

export function bindingOf(changes: readonly Change[], contract: string): Binding {
  const changed = changes.filter(({ digest }) => digest);
  const digests = changed.map(({ path, digest }) => `${path}\0${digest}`).sort();
  return { diff: sha256(digests.join("\0")), contract, unsaved: changes.flatMap(({ unsaved }) => unsaved) };
}

/** The one value that a receipt holds for both the diff and the contract. */
export const fingerprintOf = ({ diff, contract }: Binding): string => sha256(`${contract}\0${diff}`);

/** Committing what was reviewed changes nothing; a version in HEAD or the index that was not there then does. */
export function sameCode(then: Binding, now: Binding): boolean {
  const seen = new Set(then.unsaved);
  return then.diff === now.diff && now.unsaved.every((digest) => seen.has(digest));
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

/** Tells whether a run was of this tree. Several checks ask, and the answer may take a hash of the whole tree. */
export function isRunOf(tree: ReadonlyMap<string, Version>): (run: Run) => boolean {
  const whole = lazy(() => treeId(tree));
  return rememberFor((run: Run) => {
    const id = run.created.length > 0 ? treeId(tree, run.created) : whole();
    return run.tree === id;
  });
}

type Approval = Pick<EventOf<"approved">, "contract" | "previous"> &
  Partial<Pick<EventOf<"approved">, "diff" | "waivesIndependence">>;

/** What an approver signs. An approval of a contract alone has no diff. */
export function approvalMessage(
  task: string,
  { diff = "", contract, waivesIndependence = false, previous }: Approval,
): string {
  return `casefile approval 1\ntask ${task}\ncontract ${contract}\ndiff ${diff}\nwaives-independence ${waivesIndependence}\nafter ${previous}\n`;
}
