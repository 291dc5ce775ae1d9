// The verdict in words: what every format of the report opens with.

import { titleOfCheck } from "../../gate/checks/table.js";
import { type Headline, mergeHeadline, taskHeadline } from "../../gate/headline.js";
import type { Verdict } from "../../gate/verdict.js";
import { lastEvent } from "../../model/log.js";
import { count, listSome } from "../../model/wording.js";
import { trackFindings } from "../../validate/findings.js";
import type { Dossier, RestOfBranch, TaskDossier } from "../dossier.js";
import { roleOf } from "./file-roles.js";
import { keyFacts } from "./key-facts.js";
import { restPointers } from "./rest-view.js";

function describeAssurance({ assurance, tested, changedBy }: Verdict): string {
  if (changedBy.length > 0)
    return `They are about the code as this task left it, which ${listSome(changedBy)} has changed since.`;
  const untested = tested ? "" : " No test was run on it.";
  if (assurance === "approved") return `A person approved this very code and contract.${untested}`;
  if (assurance === "reviewed") return `A review accepts this very code and contract.${untested}`;
  return tested
    ? "Its commands passed on this code. Nobody has reviewed it."
    : "Only its scope was checked: no test, review or approval stands behind it.";
}

export function headlineOf({ verdict }: TaskDossier): Headline {
  return verdict
    ? taskHeadline(verdict)
    : { ready: false, tone: "warn", headline: "Not ready: the gate could not run" };
}

/** A task's report has that task's headline. Any other sums up its tasks and its branch. */
export function reportHeadline({ kind, tasks, branch }: Dossier): Headline {
  if (kind === "task" && tasks[0]) return headlineOf(tasks[0]);
  const waiting = tasks.filter((task) => !headlineOf(task).ready).length;
  if (waiting > 0)
    return { ready: false, tone: "bad", headline: `Not ready: ${waiting} of ${count(tasks.length, "task")}` };
  const verdicts = tasks.flatMap(({ verdict }) => verdict ?? []);
  const ids = new Set(verdicts.map(({ task }) => task));
  const heldUp = verdicts.find(({ mergedWith }) => mergedWith.some((id) => !ids.has(id)));
  if (heldUp && !branch) return taskHeadline(heldUp);
  const readiness = branch ?? {
    ready: true,
    tested: verdicts.some(({ tested }) => tested),
    skipped: verdicts.flatMap(({ skipped }) => skipped),
    committed: verdicts.every(({ committed }) => committed),
  };
  const subject =
    tasks.length > 0 ? `${count(tasks.length, "task passes", "tasks pass")} the gate` : "no task is needed";
  return mergeHeadline(readiness, subject);
}

/** What a reviewer should look at even when the gate passes. */
function pointers({ task, verdict }: TaskDossier, gaps: number): { text: string; anchor: string }[] {
  const outcomes = trackFindings(task).map(({ outcome }) => outcome);
  const tally = (outcome: string): number => outcomes.filter((other) => other === outcome).length;
  const roles = verdict?.changes.map((change) => roleOf(change, verdict.commands)) ?? [];
  const ran = lastEvent(task.log, "run")?.commands ?? [];
  const advisories = (verdict?.sensors ?? []).filter(
    ({ severity, command }) => severity === "advisory" && ran.some((one) => one.command === command && one.exit !== 0),
  );
  const loosening = verdict?.amendments.filter(({ loosens }) => loosens.length > 0).length ?? 0;
  const reviewer = task.receipts.findLast(({ role, validity }) => role === "qa" && validity === "valid")?.tool;
  const isOwnReview = task.receipts.some(({ role, tool }) => role === "executor" && reviewer && tool === reviewer);
  const found: [amount: number, one: string, many: string, anchor: string][] = [
    [tally("accepted-risk"), "accepted risk", "accepted risks", "review"],
    [tally("open"), "open finding", "open findings", "review"],
    [tally("deferred"), "deferred finding", "deferred findings", "review"],
    [isOwnReview ? 1 : 0, "review by the tool that did the work", "", "review"],
    [advisories.length, "failing advisory sensor", "failing advisory sensors", "runs"],
    [verdict?.skipped.length ?? 0, "skipped command", "skipped commands", "runs"],
    [gaps, "criterion without evidence", "criteria without evidence", "acceptance"],
    [loosening, "amendment that loosens the contract", "amendments that loosen the contract", "amendments"],
    [roles.filter((role) => role === "test").length, "changed test file", "changed test files", "change"],
    [roles.filter((role) => role === "test script").length, "changed test script", "changed test scripts", "change"],
  ];
  return found
    .filter(([amount]) => amount > 0)
    .map(([amount, one, many, anchor]) => ({ text: count(amount, one, many), anchor }));
}

export function summaryOf(dossier: TaskDossier, gaps: number, rest?: RestOfBranch) {
  const { verdict, unjudged } = dossier;
  const checks = verdict?.checks.map((check) => ({ ...check, title: titleOfCheck(check.id) })) ?? [];
  const because = verdict?.ready
    ? `All ${checks.length} checks pass. ${describeAssurance(verdict)}`
    : unjudged && [unjudged.reason, unjudged.fix].join(" ");
  return {
    ...headlineOf(dossier),
    because,
    failures: checks.filter(({ passed }) => !passed),
    passes: checks.filter(({ passed }) => passed),
    facts: keyFacts(dossier),
    pointers: [
      ...pointers(dossier, gaps),
      ...(rest ? restPointers(rest) : []).map((text) => ({ text, anchor: "rest" })),
    ],
  };
}
