// Checks that a closeout lists every receipt of its task, and says what became of every finding.
import { groupBy } from "../model/plain-data.js";
import type { Disposition } from "../model/records.js";
import type { Task } from "../model/task.js";

/** The fields that a disposition must have, each with its name in a message. */
const REQUIRED_FIELDS: Readonly<Record<string, readonly [field: keyof Disposition, name: string][]>> = {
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
  const byId = new Map(receipts.map((receipt) => [receipt.id, receipt]));
  const problems: string[] = [];

  const accepted = byId.get(closeout.acceptedReceipt ?? "");
  if (accepted?.role !== "qa" || accepted.status !== "accept")
    problems.push(`"${closeout.acceptedReceipt}" is not an accepting QA receipt.`);
  for (const id of closeout.receipts)
    if (!byId.has(id)) problems.push(`It lists the receipt "${id}", which does not exist.`);
  for (const { id } of counted)
    if (!closeout.receipts.includes(id)) problems.push(`It leaves out the receipt "${id}".`);

  const dispositionsOf = groupBy(closeout.dispositions, ({ finding }) => finding);
  for (const { id } of counted.flatMap(({ findings }) => findings))
    if (!dispositionsOf.has(id)) problems.push(`The finding "${id}" has no disposition.`);
  const findingIds = new Set(receipts.flatMap(({ findings }) => findings.map(({ id }) => id)));
  for (const [id, dispositions] of dispositionsOf) {
    if (!findingIds.has(id)) problems.push(`It disposes of "${id}", which no receipt holds.`);
    else if (dispositions.length > 1) problems.push(`The finding "${id}" has more than one disposition.`);
  }
  for (const item of closeout.dispositions)
    for (const [field, name] of REQUIRED_FIELDS[item.disposition] ?? [])
      if (!item[field]) problems.push(`"${item.finding}" is ${item.disposition} without ${name}.`);
  return problems;
}
