// What changed and why, in the words of those who asked for it, did it and reviewed it.
import type { Receipt } from "../../model/records.js";
import { listSome, shorten } from "../../model/wording.js";
import { isOutdated } from "../../render/task/review-view.js";
import type { StatementView } from "../../render/views/report.js";
import type { TaskDossier } from "../dossier.js";
import { describeSize, type FileFacts } from "./change-facts.js";
import { submittedBy } from "./key-facts.js";
import { contractOf } from "./summary.js";

export type Statement = StatementView;

/** The sections below the diff have the whole text. */
const LONGEST_STATEMENT = 360;
const MOST_COMMITS = 4;
const LONGEST_SUBJECT = 80;

function statement(label: string, text: string, by?: string, caveat?: string): Statement {
  return { label, by, text: shorten(text, LONGEST_STATEMENT), caveat };
}

function caveatOf(receipt: Receipt, { verdict }: TaskDossier): string | undefined {
  if (receipt.validity === "invalid") return "from an invalid receipt";
  return isOutdated(receipt, verdict) ? "about earlier code or terms" : undefined;
}

function quote(label: string, receipt: Receipt | undefined, dossier: TaskDossier): Statement[] {
  if (!receipt?.outcome) return [];
  return [statement(label, receipt.outcome, receipt.tool, caveatOf(receipt, dossier))];
}

/** A later attempt tends to say only what it fixed, so the first finished one is quoted too. */
function executorsWords(dossier: TaskDossier): Statement[] {
  const attempts = submittedBy(dossier.task, "executor");
  const first = attempts.find(({ status }) => status === "ready");
  const latest = attempts.at(-1);
  if (!first?.outcome || first.outcome === latest?.outcome) return quote("Change", latest, dossier);
  return [statement("Change", first.outcome, first.tool), ...quote("Then", latest, dossier)];
}

function reviewersWords(dossier: TaskDossier): Statement[] {
  return quote("Review", submittedBy(dossier.task, "qa").at(-1), dossier);
}

export function storyOf(dossier: TaskDossier): Statement[] {
  const { presentation, input } = contractOf(dossier);
  const purpose = presentation.purpose ?? input;
  const why = purpose ? [statement("Why", purpose)] : [];
  return [...why, ...executorsWords(dossier), ...reviewersWords(dossier)];
}

/** For one of several tasks: what was done, or else why it is wanted, and what its reviewer says. */
export function shortStoryOf(dossier: TaskDossier): Statement[] {
  const [done] = executorsWords(dossier);
  return done ? [done, ...reviewersWords(dossier)] : storyOf(dossier);
}

/** Where nobody has put the change into words. */
export function storyOfFiles(files: readonly FileFacts[]): Statement[] {
  if (files.length === 0) return [];
  const paths = files.map(({ path }) => path);
  return [statement("Change", `${describeSize(files)}: ${listSome(paths, 4)}.`)];
}

/** With no task, the commits are all that the author has said. */
export function storyOfCommits(subjects: readonly string[]): Statement[] {
  if (subjects.length === 0) return [];
  const named = subjects.slice(0, MOST_COMMITS).map((subject) => shorten(subject, LONGEST_SUBJECT));
  if (subjects.length > MOST_COMMITS) named.push(`and ${subjects.length - MOST_COMMITS} more`);
  return [statement(subjects.length === 1 ? "Commit" : "Commits", named.join("; "))];
}
