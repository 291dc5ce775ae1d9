// The lists of a comment that follow its first screen: the files, and then all else about each task, folded.

import type { Amendment } from "../../gate/verdict.js";
import { count } from "../../model/wording.js";
import { reasonOf } from "../../validate/findings.js";
import { describeSize, type FileFacts, PERMISSION_NAMES } from "./change-facts.js";
import { describeFileCoverage, listLines } from "./file-coverage.js";
import { factsToShow, type KeyFact } from "./key-facts.js";
import { folded, hasRows, type Part } from "./markdown-parts.js";
import { MARKS, row, table, words } from "./markdown-text.js";
import { HAPPENINGS, type RestFacts } from "./rest-view.js";
import type { TaskData } from "./task-data.js";

const MOST_UNFOLDED_FILES = 10;

function scopeCell(permission: FileFacts["permission"]): string {
  if (!permission) return "";
  return permission === "allowed" ? "Allowed" : `❌ **${PERMISSION_NAMES[permission]}**`;
}

function fileName({ path, rename, role }: FileFacts): string {
  const name = rename ? `${words(rename.from)} → ${words(path)}` : words(path);
  return role ? `${name} (**${role}**)` : name;
}

function lineCounts({ added, removed, coverage }: FileFacts): string {
  const counts = `+${added} −${removed}`;
  const tested = describeFileCoverage(coverage);
  if (!coverage || !tested) return counts;
  if (coverage.missed.length === 0) return `${counts}; ${tested.toLowerCase()}`;
  return `${counts}; ${MARKS.warn} **${tested}**: ${listLines(coverage.missed)}`;
}

function fileRow(file: FileFacts): string {
  const { rename, permission } = file;
  const sidesDiffer = rename && rename.fromPermission !== rename.toPermission;
  const scope = sidesDiffer
    ? `${scopeCell(rename.fromPermission)} → ${scopeCell(rename.toPermission)}`
    : scopeCell(permission);
  return row(fileName(file), scope, lineCounts(file));
}

/** A short list is in sight, and a long one is folded. */
function filesPart(title: string, files: readonly FileFacts[], columns: string[], rows: string[]): Part {
  const size = describeSize(files);
  if (files.length > MOST_UNFOLDED_FILES) return { ...folded(`${title}: ${size}`, ...columns), noun: "file", rows };
  return { head: `**${words(title)}:** ${size}\n\n${table(...columns)}`, noun: "file", rows };
}

export function taskFilesPart({ files }: TaskData): Part {
  return filesPart("The change", files, ["File", "Scope", "Lines"], files.map(fileRow));
}

/** Files that are under no task's scope. */
export function otherFilesPart(title: string, files: readonly FileFacts[]): Part {
  const rows = files.map((file) => row(fileName(file), lineCounts(file)));
  return filesPart(title, files, ["File", "Lines"], rows);
}

function factRow({ name, value, note, label }: KeyFact): string {
  const bold = `**${words(value)}**`;
  return row(name, note ? `${bold}, ${words(note)}` : bold, label);
}

function amendmentRow({ reason, loosens }: Amendment): string {
  const item = `- ${words(reason)}`;
  return loosens.length > 0 ? `${item} (**it ${loosens.join(", ")}**)` : item;
}

function criterionRow({ text, stateWords, gap, evidence }: TaskData["acceptance"][number]): string {
  const items = evidence.map(({ id }) => words(id));
  return row(words(text), gap ? `**${stateWords}**` : stateWords, items.join(", "));
}

function outcomeCell(finding: TaskData["findings"][number]): string {
  const { outcome, blocking, targetTask } = finding;
  if (outcome === "accepted-risk") return `${MARKS.warn} **accepted risk** ${words(reasonOf(finding))}`;
  if (targetTask) return `${words(outcome)} to ${words(targetTask)}`;
  return blocking ? `${words(outcome)}, blocking` : words(outcome);
}

export function detailParts({ verdict, acceptance, findings, runs, facts }: TaskData): Part[] {
  const amendmentRows = verdict?.amendments.map(amendmentRow) ?? [];
  const criterionRows = acceptance.map(criterionRow);
  const findingRows = findings.map((finding) =>
    row(words(finding.summary), outcomeCell(finding), words(finding.owner)),
  );
  const runRows = runs.flatMap(({ commands, label }) =>
    commands.map(({ command, result }) => row(words(command), result, label)),
  );
  const criteria = count(acceptance.length, "criterion", "criteria");
  const parts: Part[] = [
    { head: "**Amendments**\n", noun: "amendment", rows: amendmentRows },
    { ...folded(criteria, "Criterion", "State", "Evidence"), noun: "acceptance row", rows: criterionRows },
    { ...folded(count(findings.length, "finding"), "Finding", "Outcome", "Owner"), noun: "finding", rows: findingRows },
    { ...folded("Runs", "Command", "Result", "How sure"), noun: "run", rows: runRows },
    { ...folded("Key facts", "Fact", "Value", "How sure"), noun: "fact", rows: factsToShow(facts).map(factRow) },
  ];
  return parts.filter(hasRows);
}

export function restParts({ tasks, groups }: RestFacts, title: string): Part[] {
  const others: Part = {
    head: `**${title}**\n\n${table("Other task", "What happened")}`,
    noun: "other task",
    rows: tasks.map(({ id, title, happened, notes }) =>
      row(`${words(id)}: ${words(title)}`, `**${HAPPENINGS[happened].words}.** ${words(notes.join(" "))}`),
    ),
  };
  return [others, ...groups.map((group) => otherFilesPart(group.title, group.files))];
}
