// The top of a task's page or report: what could not be read, and the section "Purpose and scope".
import { noteAnchor } from "../../model/anchors.js";
import type { Diagnostic } from "../../model/diagnostic.js";
import { lastEvent } from "../../model/log.js";
import type { Model } from "../../model/model.js";
import { markdownName } from "../../model/paths.js";
import type { Contract, Task } from "../../model/task.js";
import { sentenceCase } from "../../model/wording.js";
import { readScope } from "../../validate/scope.js";
import { checkTask } from "../../validate/task-checks.js";
import { leadView, proseHtml, type Surface } from "../prose.js";
import type { NoteView, PurposeView } from "../views/task.js";
import { nonEmpty, withValues } from "./extras.js";

const UNREADABLE = new Set(["contract-invalid", "evidence-invalid", "closeout-invalid", "file-unreadable"]);

/** The findings that explain why a part of the task is not shown. */
export function readingFaults(task: Task, files: Model["evidenceFiles"]): Diagnostic[] {
  return checkTask(task, files).filter(({ code }) => UNREADABLE.has(code));
}

function noteViews(task: Task, surface: Surface): NoteView[] {
  return task.notes.map((prose, index) => {
    const name = sentenceCase(markdownName(prose.path));
    const html = proseHtml(prose, surface);
    const leadRepeatsName = prose.lead?.text.toLowerCase() === name.toLowerCase();
    return {
      anchor: noteAnchor(prose),
      name,
      open: index === 0,
      lead: leadView(prose, surface),
      leadRepeatsName,
      html,
      isEmpty: html.trim() === "" && (leadRepeatsName || !prose.lead),
    };
  });
}

/** Where the section gives the purpose or outcome in plain words, the exact input or output is among these. */
function otherTerms(contract: Contract): PurposeView["otherTerms"] {
  const { purpose, outcome } = contract.presentation;
  return withValues([
    ["Input", purpose ? contract.input : undefined],
    ["Output", outcome ? contract.output : undefined],
    ["Assigned tool", contract.preferredTool],
    ["Review tool", contract.reviewTool],
    ["Phase", contract.phase],
    ["Sensors", contract.sensors.join(", ")],
    ["Isolation", contract.isolation],
    ["Verification scope", contract.verificationScope],
    ...contract.extras,
  ]);
}

/** Only a report knows the contract's `history`, which comes from git. */
export function purposeView(
  task: Task,
  contract: Contract,
  surface: Surface,
  history?: Pick<PurposeView, "origin" | "amendments">,
): PurposeView {
  const { presentation } = contract;
  return {
    why: nonEmpty([presentation.purpose ?? contract.input]),
    outcome: nonEmpty([presentation.outcome ?? contract.output]),
    inScope: nonEmpty(presentation.scope),
    outOfScope: nonEmpty(presentation.outOfScope),
    targets: contract.targets.length > 0 ? nonEmpty(contract.targets) : undefined,
    forbidden: readScope(contract).forbidden.map(({ text, patterns }) => ({ text, isPattern: patterns.length > 0 })),
    knownRisks: nonEmpty(contract.knownRisks),
    origin: history?.origin,
    otherTerms: otherTerms(contract),
    rules: lastEvent(task.log, "started")?.context?.rules ?? [],
    amendments: history?.amendments ?? [],
    notes: noteViews(task, surface),
  };
}
