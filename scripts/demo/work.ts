// Replays one task's attempts, reviews and closeout through the commands.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "../../src/model/events.js";
import { CHANGES_TESTS_NOTE } from "../../src/model/proof.js";
import type { Disposition, Finding, Receipt } from "../../src/model/records.js";
import type { Task } from "../../src/model/task.js";
import { packagePath } from "../../src/repo/package-files.js";
import type { Stage } from "./stage.js";

export const EXAMPLE = packagePath("fixtures/example");
export const patchOf = ({ id }: Task, { number }: Receipt): string =>
  packagePath(`fixtures/example-history/${id}.${number}.patch`);

const DISPOSITION_FLAGS: Readonly<Record<string, string>> = {
  resolved: "--resolve",
  "accepted-risk": "--accept-risk",
  deferred: "--defer",
};
const FINDING_FLAGS = ["--blocking", "--finding", "--risk"];

function flagOf({ blocking, type }: Finding): string {
  if (blocking) return "--blocking";
  return type === "risk" ? "--risk" : "--finding";
}

function findingArguments(finding: Finding): string[] {
  const places = finding.locations.map((place) => `See ${place}.`);
  return [flagOf(finding), [finding.summary, ...places].join(" ")];
}

function noteArguments(note: string): string[] {
  return note.startsWith(CHANGES_TESTS_NOTE)
    ? ["--changes-tests", note.slice(CHANGES_TESTS_NOTE.length)]
    : ["--note", note];
}

const each = (flag: string, values: readonly string[]): string[] => values.flatMap((value) => [flag, value]);

/** An item that keeps no file, and is no test, gets the output of the run. */
function addEvidence(stage: Stage, task: Task, run: Run): void {
  const output = join(stage.root, ".git/output.txt");
  writeFileSync(output, run.commands.map(({ tail }) => tail).join("\n"));
  for (const item of task.evidence) {
    const { id, artifact, claim = "", alt = claim, kind = "generated-result", command = "", criteria } = item;
    const numbers = criteria.map((text) => String(task.contract.acceptance.indexOf(text) + 1));
    const file = artifact ? join(EXAMPLE, artifact.path) : output;
    const subject = item.test ? ["--test", item.test] : [file, "--alt", alt, "--kind", kind, "--command", command];
    stage.ai("evidence", "add", task.id, ...subject, "--id", id, "--claim", claim, ...each("--accept", numbers));
  }
}

/** Gives the id that the command gave each of the example's findings. */
function writeReceipt(stage: Stage, task: Task, receipt: Receipt): [string, string][] {
  const { role, number, status = "", tool = "", model = "", outcome = "" } = receipt;
  const session = receipt.sessionId ?? `example-${receipt.id}`;
  // In the order in which the command numbers them.
  const findings = FINDING_FLAGS.flatMap((flag) => receipt.findings.filter((finding) => flagOf(finding) === flag));
  const command = role === "qa" ? ["qa", task.id, "--decision", status] : ["submit", task.id];
  const flags = ["--tool", tool, "--model", model, "--session", session, "--summary", outcome];
  const remarks = [...receipt.notes.flatMap(noteArguments), ...each("--knowledge", receipt.knowledge)];
  stage.ai(...command, ...flags, ...findings.flatMap(findingArguments), ...remarks);
  const prefix = role === "qa" ? "review" : "attempt";
  return findings.map(({ id }, index) => [id, `${prefix}-${number}-${index + 1}`]);
}

/** `newIds` leads from each of the example's findings to its id in the replay. */
function closeOut(stage: Stage, task: Task, newIds: ReadonlyMap<string, string>): void {
  if (!task.closeout) return;
  const { dispositions } = task.closeout;
  function flagsOf({ finding, disposition, rationale }: Disposition): string[] {
    return [DISPOSITION_FLAGS[disposition] ?? "--resolve", `${newIds.get(finding)}=${rationale}`];
  }
  // One call has one owner, and a closeout is written only once it is whole: so all first, then each owner's own.
  stage.ai("closeout", task.id, ...dispositions.flatMap(flagsOf));
  for (const item of dispositions)
    if (item.owner) stage.ai("closeout", task.id, ...flagsOf(item), "--owner", item.owner);
}

export function replayWork(stage: Stage, task: Task): void {
  stage.ai("task", "start", task.id);
  const lastAttempt = task.receipts.findLast(({ role }) => role === "executor");
  const newIds = new Map<string, string>();
  for (const receipt of task.receipts) {
    if (receipt.role === "executor") {
      stage.git("apply", patchOf(task, receipt));
      stage.commit(`${task.title}, attempt ${receipt.number}`);
      const { run } = stage.ai<{ run: Run }>("verify", task.id, "--run");
      if (receipt === lastAttempt) addEvidence(stage, task, run);
    }
    for (const [id, newId] of writeReceipt(stage, task, receipt)) newIds.set(id, newId);
  }
  closeOut(stage, task, newIds);
}
