// A task as both the site and the report show it.

import { noteAnchor } from "../../model/anchors.js";
import { lastEvent, phaseOf } from "../../model/log.js";
import type { Model } from "../../model/model.js";
import { baseName, MARKDOWN_EXTENSION } from "../../model/paths.js";
import type { Task } from "../../model/task.js";
import { sentenceCase } from "../../model/wording.js";
import { readScope } from "../../validate/scope.js";
import { checkTask } from "../../validate/task-checks.js";
import { proseHtml, type Surface } from "../prose.js";
import { acceptanceView, evidenceView } from "./evidence-view.js";
import type { Judgement } from "./judgement.js";
import { reviewView } from "./review-view.js";
import { runsView } from "./runs-view.js";

function noteViews(task: Task, surface: Surface) {
  return task.notes.map((prose, index) => {
    const file = prose.path.slice(task.path.length + 1);
    const name = sentenceCase(baseName(file).replace(MARKDOWN_EXTENSION, ""));
    const { lead } = prose;
    return {
      anchor: noteAnchor(file),
      name,
      lead,
      leadHtml: lead && proseHtml(prose, surface, lead.html),
      html: proseHtml(prose, surface),
      open: index === 0,
    };
  });
}

/** With a verdict, the contract shown is the one that the task is held to, whatever its file now says. */
export function taskView(task: Task, files: Model["evidenceFiles"], surface: Surface, verdict?: Judgement) {
  const contract = verdict?.contract ?? task.contract;
  const evidence = evidenceView(task, files, surface);
  const review = reviewView(task, verdict);
  const sections = [
    { anchor: "purpose", text: "Purpose and scope", shown: true },
    { anchor: "acceptance", text: "Acceptance", shown: true },
    { anchor: "runs", text: "Runs", shown: true },
    { anchor: "review", text: "Review", shown: true },
    { anchor: "evidence", text: "Evidence", shown: evidence.length > 0 },
  ];
  return {
    task,
    contract,
    purpose: contract.presentation.purpose ?? contract.input,
    faults: checkTask(task, files).filter(({ code }) =>
      /^(?:contract|evidence|closeout)-invalid$|^file-unreadable$/.test(code),
    ),
    rules: lastEvent(task.log, "started")?.context?.rules ?? [],
    notes: noteViews(task, surface),
    acceptance: acceptanceView(contract, evidence),
    phase: phaseOf(task),
    scope: readScope(contract),
    commands: verdict?.commands ?? contract.commands,
    runs: runsView(task, verdict),
    claims: review.steps.filter(({ gates }) => gates.length > 0),
    review,
    evidence,
    contents: sections.filter(({ shown }) => shown),
  };
}
