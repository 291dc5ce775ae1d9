// Whether a closeout is a complete fold over a task's receipts.
import { groupBy } from "../model/collections.js";
import type { Disposition } from "../model/records.js";
import type { Task } from "../model/task.js";

const NEEDS: Readonly<Record<string, readonly [field: keyof Disposition, name: string][]>> = {
  "accepted-risk": [["owner", "an owner"]],
  deferred: [["owner", "an owner"]],
  transferred: [
    ["owner", "an owner"],
    ["targetTask", "a target task"],
  ],
  superseded: [["supersededBy", "the finding that replaces it"]],
};

/** What is wrong with the closeout, in sentences. Receipts that break their schema take no part in it. */
export function closeoutProblems({ closeout, receipts }: Pick<Task, "closeout" | "receipts">): string[] {
  if (!closeout?.valid) return [];
  const counted = receipts.filter(({ validity }) => validity === "valid");
  const known = new Map(receipts.map((receipt) => [receipt.id, receipt]));
  const findings = new Set(receipts.flatMap((receipt) => receipt.findings.map(({ id }) => id)));
  const disposed = groupBy(closeout.dispositions, ({ finding }) => finding);
  const accepted = known.get(closeout.acceptedReceipt ?? "");
  return [
    ...(accepted?.role === "qa" && accepted.status === "accept"
      ? []
      : [`"${closeout.acceptedReceipt}" is not an accepting QA receipt.`]),
    ...closeout.receipts
      .filter((id) => !known.has(id))
      .map((id) => `It lists the receipt "${id}", which does not exist.`),
    ...counted
      .filter(({ id }) => !closeout.receipts.includes(id))
      .map(({ id }) => `It leaves out the receipt "${id}".`),
    ...counted
      .flatMap((receipt) => receipt.findings.filter(({ id }) => !disposed.has(id)))
      .map(({ id }) => `The finding "${id}" has no disposition.`),
    ...[...disposed].flatMap(([id, all]) =>
      !findings.has(id)
        ? `It disposes of "${id}", which no receipt holds.`
        : all.length > 1
          ? `The finding "${id}" has more than one disposition.`
          : [],
    ),
    ...closeout.dispositions.flatMap((item) =>
      (NEEDS[item.disposition] ?? [])
        .filter(([field]) => !item[field])
        .map(([, name]) => `"${item.finding}" is ${item.disposition} without ${name}.`),
    ),
  ];
}
