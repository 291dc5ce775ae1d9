// The first screen as the HTML report shows it.
import { badge } from "../../render/badges.js";
import { readingFaults } from "../../render/task/contract-view.js";
import { testLineView } from "../../render/task/tests-view.js";
import type { CheckView, StoryView, VerdictView } from "../../render/views/report.js";
import type { Dossier, TaskDossier } from "../dossier.js";
import { idPrefix, type Opening, type TitledCheck } from "./opening.js";
import { headlineOf } from "./summary.js";

/** Past this many tasks, the others are only named, so that the verdict stays in sight. */
const MOST_CHAPTERS = 3;

function taskLink(dossier: Dossier, task: TaskDossier): StoryView["others"][number] {
  const { tone, headline } = headlineOf(task);
  return { title: task.task.title, anchor: `${idPrefix(dossier, task)}task`, badge: badge("verdict", tone, headline) };
}

export function storyView({ chapters }: Opening, dossier: Dossier): StoryView {
  const linked = chapters.map(({ task, statements }) => ({ task: task && taskLink(dossier, task), statements }));
  return {
    chapters: linked.slice(0, MOST_CHAPTERS),
    others: linked.slice(MOST_CHAPTERS).flatMap(({ task }) => task ?? []),
  };
}

/** A badge has its colour only where a check passes by more than a claim. */
function checkView({ title, passed, label, detail }: TitledCheck): CheckView {
  const isColoured = passed && label !== "claimed" && label !== "missing";
  return { title, badge: isColoured ? badge(label) : badge(label, "plain"), detail };
}

/** `task` is given where the opening is about that task alone. */
export function verdictView(opening: Opening, task: TaskDossier | undefined): VerdictView {
  const { tone, headline, because, failures, passes, looks, pointers } = opening;
  return {
    tone,
    headline,
    because,
    failures: failures.map(checkView),
    nextStep: failures[0]?.fix,
    tests: opening.tests.map(testLineView),
    criteria: {
      badges: opening.criteria.map((criteria) => badge("criteria", criteria.tone, criteria.text)),
      anchor: task && "acceptance",
    },
    looks,
    pointers,
    passes: passes.map(checkView),
    ignoredFiles: task?.ignoredFiles ?? [],
    faults: task ? readingFaults(task.task, task.evidenceFiles) : [],
  };
}
