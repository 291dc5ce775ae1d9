// Where receipts lie. The latest of a role has the plain name, and each earlier one is renamed, never changed.
import { childPath, type RepoPath } from "../../model/paths.js";
import type { Receipt } from "../../model/records.js";
import type { Task } from "../../model/task.js";
import { DRAFT_MARK } from "../../parse/receipt.js";
import { move } from "../disk/write.js";

export type Role = NonNullable<Receipt["role"]>;

export const TURN_NAMES = { executor: "attempt", qa: "round" } as const;
export const latestPath = (task: Task, role: Role): RepoPath => childPath(task.path, `receipt.${role}.yaml`);

export function nextNumber({ receipts }: Task, role: Role): number {
  const earlier = receipts.filter((receipt) => receipt.role === role && receipt.validity !== "draft");
  return Math.max(earlier.length, ...earlier.map(({ number = 0 }) => number)) + 1;
}

/** A template in which nobody has written anything yet. */
export function isBlank({ validity, outcome, findings, notes, gates }: Receipt): boolean {
  const listsAreEmpty = findings.length === 0 && notes.length === 0 && gates.length === 0;
  return validity === "draft" && outcome === DRAFT_MARK && listsAreEmpty;
}

/** Frees the plain name for the next receipt. */
export function setAside(root: string, task: Task, role: Role): void {
  const current = task.receipts.find(({ file }) => file === `receipt.${role}.yaml`);
  if (!current || isBlank(current)) return;
  const kind = current.validity === "draft" ? "draft" : TURN_NAMES[role];
  const number = current.number ?? nextNumber(task, role) - 1;
  const numbered = `receipt.${role}.${kind}-${number}.yaml`;
  const isTaken = task.receipts.some(({ file }) => file === numbered);
  const name = isTaken ? `receipt.${role}.${kind}-${current.hash.slice(0, 8)}x.yaml` : numbered;
  move(root, latestPath(task, role), childPath(task.path, name));
}
