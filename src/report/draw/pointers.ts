// Counts of what a reviewer should look at even when the gate passes, such as "2 changed test files".
import { lastEvent } from "../../model/log.js";
import type { Task } from "../../model/task.js";
import { count } from "../../model/wording.js";
import type { Pointer } from "../../render/views/report.js";
import { type FileRole, roleOf } from "../../validate/file-roles.js";
import { trackFindings } from "../../validate/findings.js";
import type { TaskDossier } from "../dossier.js";
import { UNSETTLED } from "./looks.js";
import { filesOfRest, type RestFacts } from "./rest-view.js";

/** Nothing where the amount is 0. */
function pointer(anchor: string, tone: Pointer["tone"], amount: number, noun: string, plural?: string): Pointer[] {
  return amount > 0 ? [{ text: count(amount, noun, plural), anchor, tone }] : [];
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

export function testFilePointers(roles: readonly (FileRole | undefined)[], anchor: string): Pointer[] {
  const withRole = (wanted: FileRole): number => roles.filter((role) => role === wanted).length;
  return [
    ...pointer(anchor, "plain", withRole("test"), "changed test file"),
    ...pointer(anchor, "warn", withRole("test script"), "changed test script"),
  ];
}

export function taskPointers(dossier: TaskDossier): Pointer[] {
  const { task, verdict } = dossier;
  const roles = verdict?.changes.map((change) => roleOf(change, verdict.commands)) ?? [];
  const loosening = verdict?.amendments.filter(({ loosens }) => loosens.length > 0).length ?? 0;
  return [
    ...pointer("review", "warn", isReviewedByItsOwnTool(task) ? 1 : 0, "review by the tool that did the work"),
    ...pointer("runs", "warn", countFailingAdvisories(dossier), "failing advisory sensor"),
    ...pointer(
      "amendments",
      "warn",
      loosening,
      "amendment that loosens the contract",
      "amendments that loosen the contract",
    ),
    ...testFilePointers(roles, "change"),
  ];
}

export function restPointers(rest: RestFacts, hasTasks: boolean): Pointer[] {
  const cancelled = rest.tasks.filter(({ happened }) => happened === "cancelled").length;
  const otherFiles = hasTasks ? filesOfRest(rest).length : 0;
  return [
    ...pointer("rest", "warn", cancelled, "cancelled task"),
    ...pointer("rest", "warn", otherFiles, "other changed file"),
  ];
}

/** For JSON, which also counts what the first screen spells out. `gaps` is how many criteria have no evidence. */
export function countedLooks(dossier: TaskDossier, gaps: number): string[] {
  const findings = trackFindings(dossier.task);
  const ofFindings = [...UNSETTLED].flatMap(([outcome, noun]) => {
    const amount = findings.filter((finding) => finding.outcome === outcome).length;
    return pointer("review", "warn", amount, noun);
  });
  const pointers = [
    ...ofFindings,
    ...pointer("runs", "warn", dossier.verdict?.skipped.length ?? 0, "skipped command"),
    ...pointer("acceptance", "warn", gaps, "criterion without evidence", "criteria without evidence"),
    ...taskPointers(dossier),
  ];
  return pointers.map(({ text }) => text);
}
