// The verdict in words: what every format of the report opens with.
import { type Headline, mergeHeadline, taskHeadline } from "../../gate/headline.js";
import type { Verdict } from "../../gate/verdict.js";
import { lastEvent } from "../../model/log.js";
import type { Contract, Task } from "../../model/task.js";
import { count, listSome } from "../../model/wording.js";
import type { Pointer } from "../../render/views/report.js";
import { type FileRole, roleOf } from "../../validate/file-roles.js";
import { trackFindings } from "../../validate/findings.js";
import type { Dossier, TaskDossier } from "../dossier.js";
import { type KeyFact, keyFacts } from "./key-facts.js";

export interface VerdictSummary extends Headline {
  readonly because: string | undefined;
  readonly facts: readonly KeyFact[];
  readonly pointers: readonly Pointer[];
}

/** The contract that the task is held to, whatever its file now says. */
export const contractOf = ({ task, verdict }: TaskDossier): Contract => verdict?.contract ?? task.contract;

export function headlineOf({ verdict }: TaskDossier): Headline {
  if (!verdict) return { ready: false, tone: "warn", headline: "Not ready: the gate could not run" };
  return taskHeadline(verdict);
}

/** A task's report has that task's headline. Any other sums up its tasks and its branch. */
export function reportHeadline({ kind, tasks, branch }: Dossier): Headline {
  if (kind === "task" && tasks[0]) return headlineOf(tasks[0]);
  const notReady = tasks.filter((task) => !headlineOf(task).ready).length;
  if (notReady > 0)
    return { ready: false, tone: "bad", headline: `Not ready: ${notReady} of ${count(tasks.length, "task")}` };

  const verdicts = tasks.map(({ verdict }) => verdict).filter((verdict) => verdict !== undefined);
  const inReport = new Set(verdicts.map(({ task }) => task));
  const waitsForOthers = verdicts.find(({ mergedWith }) => mergedWith.some((id) => !inReport.has(id)));
  if (waitsForOthers && !branch) return taskHeadline(waitsForOthers);

  const readiness = branch ?? {
    ready: true,
    tested: verdicts.some(({ tested }) => tested),
    skipped: verdicts.flatMap(({ skipped }) => skipped),
    committed: verdicts.every(({ committed }) => committed),
  };
  if (tasks.length === 0) return mergeHeadline(readiness, "no task is needed");
  return mergeHeadline(readiness, `${count(tasks.length, "task passes", "tasks pass")} the gate`);
}

function describeAssurance({ assurance, tested, changedBy }: Verdict): string {
  if (changedBy.length > 0)
    return `They are about the code as this task left it, which ${listSome(changedBy)} has changed since.`;
  const untested = tested ? "" : " No test was run on it.";
  if (assurance === "approved") return `A person approved this very code and contract.${untested}`;
  if (assurance === "reviewed") return `A review accepts this very code and contract.${untested}`;
  if (tested) return "Its commands passed on this code. Nobody has reviewed it.";
  return "Only its scope was checked: no test, review or approval stands behind it.";
}

/** Why the task passes, or why it has no verdict. A task that fails lists its failing checks instead. */
function explainHeadline({ verdict, unjudged }: TaskDossier): string | undefined {
  if (verdict?.ready) return `All ${verdict.checks.length} checks pass. ${describeAssurance(verdict)}`;
  return unjudged && [unjudged.reason, unjudged.fix].join(" ");
}

function countFailingAdvisories({ task, verdict }: TaskDossier): number {
  const ran = lastEvent(task.log, "run")?.commands ?? [];
  const failed = new Set(ran.filter(({ exit }) => exit !== 0).map(({ command }) => command));
  const sensors = verdict?.sensors ?? [];
  return sensors.filter(({ severity, command }) => severity === "advisory" && failed.has(command)).length;
}

function isReviewedByItsOwnTool({ receipts }: Task): boolean {
  const reviewer = receipts.findLast(({ role, validity }) => role === "qa" && validity === "valid")?.tool;
  if (!reviewer) return false;
  return receipts.some(({ role, tool }) => role === "executor" && tool === reviewer);
}

/** What a reviewer should look at even when the gate passes. */
function findPointers(dossier: TaskDossier, gaps: number): Pointer[] {
  const { task, verdict } = dossier;
  const findings = trackFindings(task);
  const withOutcome = (wanted: string): number => findings.filter(({ outcome }) => outcome === wanted).length;
  const roles = verdict?.changes.map((change) => roleOf(change, verdict.commands)) ?? [];
  const withRole = (wanted: FileRole): number => roles.filter((role) => role === wanted).length;
  const loosening = verdict?.amendments.filter(({ loosens }) => loosens.length > 0).length ?? 0;

  const pointers: Pointer[] = [];
  function pointTo(anchor: string, amount: number, noun: string, plural?: string): void {
    if (amount > 0) pointers.push({ text: count(amount, noun, plural), anchor });
  }
  pointTo("review", withOutcome("accepted-risk"), "accepted risk");
  pointTo("review", withOutcome("open"), "open finding");
  pointTo("review", withOutcome("deferred"), "deferred finding");
  if (isReviewedByItsOwnTool(task)) pointTo("review", 1, "review by the tool that did the work");
  pointTo("runs", countFailingAdvisories(dossier), "failing advisory sensor");
  pointTo("runs", verdict?.skipped.length ?? 0, "skipped command");
  pointTo("acceptance", gaps, "criterion without evidence", "criteria without evidence");
  pointTo("amendments", loosening, "amendment that loosens the contract", "amendments that loosen the contract");
  pointTo("change", withRole("test"), "changed test file");
  pointTo("change", withRole("test script"), "changed test script");
  return pointers;
}

/** `gaps` is how many criteria have no evidence. */
export function summariseVerdict(dossier: TaskDossier, gaps: number): VerdictSummary {
  return {
    ...headlineOf(dossier),
    because: explainHeadline(dossier),
    facts: keyFacts(dossier),
    pointers: findPointers(dossier, gaps),
  };
}
