// Checks that a task's evidence is as it was logged, and that its receipts name none that never existed.
import { eventsOf, isInherited } from "../../model/log.js";
import type { Evidence, Receipt } from "../../model/records.js";
import type { Task } from "../../model/task.js";
import { count, listSome, shellWord } from "../../model/wording.js";
import { sha256 } from "../../parse/source.js";
import { checkEvidence, type EvidenceState, isByReference, removalOf } from "../../validate/evidence.js";
import type { Case } from "../case/case.js";
import { fail, pass, type Result } from "../verdict.js";
import { firstFault } from "./wording.js";

const RESTORE = "Restore the evidence as it was recorded.";

const removeCommand = (task: Task, id: string): string =>
  `ai evidence remove ${task.id} ${shellWord(id)} --reason TEXT`;

const idsNamedBy = (receipt: Receipt): string[] =>
  [receipt, ...receipt.gates, ...receipt.findings].flatMap(({ evidence }) => evidence);

/** Of a reference, only the record must be as it was. For a test, the log has the hash of its name. */
function isAsLogged(task: Task, item: Evidence, loggedHash: string, files: Case["evidenceFiles"]): boolean {
  if (item.test !== undefined) return sha256(item.test) === loggedHash;
  if (item.artifact?.sha256 !== loggedHash) return false;
  return isByReference(task, item) || ["matches", "empty"].includes(checkEvidence(task, item, files).state);
}

/** Names the first logged evidence that is no longer there unchanged. */
export function lostEvidence(task: Task, files: Case["evidenceFiles"]): string | undefined {
  const loggedHashes = new Map(eventsOf(task.log, "evidence").map((event) => [event.id, event.sha256]));
  for (const [id, loggedHash] of loggedHashes) {
    if (removalOf(task, id)) continue;
    const item = task.evidence.findLast((candidate) => candidate.id === id);
    if (item && isAsLogged(task, item, loggedHash, files)) continue;
    if (item?.test !== undefined) return `The evidence "${id}" no longer names the test that was logged.`;
    return `The evidence "${id}" has been removed, or no longer has the hash that was logged.`;
  }
  return undefined;
}

function changedReference(task: Task, { id, artifact }: Evidence, isThere: boolean): Result {
  const path = artifact?.path ?? "";
  const file = isThere ? shellWord(path) : "FILE";
  const happened = isThere ? "has changed" : "has been moved or deleted";
  const addAgain = `ai evidence add ${task.id} ${file} --id ${shellWord(id)} --claim TEXT`;
  return fail(
    "stale",
    `The evidence "${id}" refers to ${path}, which ${happened} since it was added.`,
    `If the claim still holds: ${addAgain}. If not: ${removeCommand(task, id)}`,
  );
}

/** A hash shows that a file is the one that was added, and not that it shows anything. So the result is a claim. */
function summarise(task: Task, states: readonly EvidenceState[]): Result | undefined {
  const amountOf = (wanted: EvidenceState): number => states.filter((state) => state === wanted).length;
  const matching = amountOf("matches");
  const empty = amountOf("empty");
  const changed = amountOf("changed-since");
  const others = states.length - matching - empty - changed;
  const removed = eventsOf(task.log, "evidence-removed").map(({ id, reason }) => `"${id}" (${reason})`);
  const sentences: string[] = [];
  if (matching > 0) sentences.push(`${count(matching, "file matches its hash", "files match their hashes")}.`);
  else if (others > 0) sentences.push(`${count(others, "item")}, with no file to check.`);
  if (empty > 0) sentences.push(`${count(empty, "file is empty, and shows", "files are empty, and show")} nothing.`);
  if (changed > 0) sentences.push(`${count(changed, "file has", "files have")} changed since the task ended.`);
  if (removed.length > 0) sentences.push(`Removed: ${listSome(removed)}.`);
  return sentences.length > 0 ? pass("claimed", sentences.join(" ")) : undefined;
}

export function checkEvidenceFiles(facts: Case): Result | undefined {
  const { task, evidenceFiles } = facts;
  const halfRemoved = task.evidence.find(({ id }) => removalOf(task, id));
  if (halfRemoved)
    return fail(
      "checked",
      `The log says that the evidence "${halfRemoved.id}" was removed, but it is still listed.`,
      removeCommand(task, halfRemoved.id),
    );
  const fault = firstFault(facts, "evidence-mismatch", "evidence-invalid") ?? lostEvidence(task, evidenceFiles);
  if (fault) return fail("checked", fault, RESTORE);

  // A test's result has a check of its own.
  const files = task.evidence.filter(({ test }) => test === undefined);
  const checked = files.map((item) => ({ item, ...checkEvidence(task, item, evidenceFiles) }));
  const changed = checked.find(({ state }) => state === "changed");
  if (changed) return changedReference(task, changed.item, changed.path !== undefined);

  const receipts = task.receipts.filter(({ validity, hash }) => validity === "valid" && !isInherited(task.log, hash));
  const listed = new Set(task.evidence.map(({ id }) => id));
  for (const receipt of receipts) {
    const absent = idsNamedBy(receipt).find((id) => !listed.has(id) && !removalOf(task, id));
    if (absent)
      return fail(
        "missing",
        `${receipt.file} names the evidence "${absent}", which does not exist.`,
        `ai evidence add ${task.id} FILE --id ${shellWord(absent)} --claim TEXT`,
      );
  }
  const states = checked.map(({ state }) => state);
  return summarise(task, states);
}
