// The report as a merge request comment: the verdict first, and then as much as fits.

import { titleOfCheck } from "../../gate/checks/table.js";
import type { Amendment } from "../../gate/verdict.js";
import { count, listSome, shorten } from "../../model/wording.js";
import type { Dossier } from "../dossier.js";
import { type FileFacts, PERMISSION_NAMES } from "./change-facts.js";
import type { KeyFact } from "./key-facts.js";
import { HAPPENINGS, type RestFacts, restFacts } from "./rest-view.js";
import { reportHeadline } from "./summary.js";
import { type TaskData, taskData } from "./task-data.js";

/** Below GitHub's 65,536 characters, whether they are counted as characters or as bytes. */
const MOST_BYTES = 64_000;
/** Room for the line breaks around a part. */
const BYTES_BETWEEN_PARTS = 4;
/** How many characters of an author's text are kept. */
const LENGTHS = { title: 100, headline: 120, usual: 400, paragraph: 1000 };

const SPACE_OR_CONTROL = /[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu;
/** Inline markup, and what starts a heading, a list or a quick action. An underscore within a word is not markup. */
const MARKUP = /[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+/=-]|(?<=^\d+)[.)]/gu;
/** HTML, and what a forge turns into a mention, a reference, an emoji or a link. */
const HTML_OR_LINK = /[&<>]|[@#!:](?=\S)|www(?=\.)|\bGH(?=-\d)/gi;
const ZERO_WIDTH_SPACE = "&#8203;";

/** An author's words, made to stay words: no markup, link, mention, reference or quick action. */
function words(text: string | undefined, length = LENGTHS.usual): string {
  const oneLine = (text ?? "").replace(SPACE_OR_CONTROL, " ").trim();
  const escaped = shorten(oneLine, length).replace(MARKUP, "\\$&");
  return escaped.replace(HTML_OR_LINK, (found) =>
    "&<>".includes(found) ? `&#${found.charCodeAt(0)};` : found + ZERO_WIDTH_SPACE,
  );
}

/** A list of rows that can be cut short. */
interface Part {
  readonly head: string;
  readonly rows: readonly string[];
  /** What a row is called where the comment says how many were left out. */
  readonly noun: string;
  readonly tail?: string;
}

const hasRows = ({ rows }: Part): boolean => rows.length > 0;

const MARKS = { good: "✅", warn: "⚠️", bad: "❌" };
const row = (...cells: (string | undefined)[]): string => `| ${cells.join(" | ")} |`;
const table = (...names: string[]): string => `${row(...names)}\n${row(...names.map(() => "---"))}`;
const folded = (title: string, ...names: string[]): Pick<Part, "head" | "tail"> => ({
  head: `<details><summary>${title}</summary>\n\n${table(...names)}`,
  tail: "\n</details>",
});

function scopeCell(permission: FileFacts["permission"]): string {
  if (!permission) return "";
  return permission === "allowed" ? "Allowed" : `❌ **${PERMISSION_NAMES[permission]}**`;
}

function fileName({ path, rename, role }: FileFacts): string {
  const name = rename ? `${words(rename.from)} → ${words(path)}` : words(path);
  return role ? `${name} (**${role}**)` : name;
}

const lineCounts = ({ added, removed }: FileFacts): string => `+${added} −${removed}`;

function fileRow(file: FileFacts): string {
  const { rename, permission } = file;
  const sidesDiffer = rename && rename.fromPermission !== rename.toPermission;
  const scope = sidesDiffer
    ? `${scopeCell(rename.fromPermission)} → ${scopeCell(rename.toPermission)}`
    : scopeCell(permission);
  return row(fileName(file), scope, lineCounts(file));
}

function factRow({ name, value, note, label }: KeyFact): string {
  const bold = `**${words(value)}**`;
  return row(name, note ? `${bold}, ${words(note)}` : bold, label);
}

/** A task's verdict is one row, so it is shown whole or not at all. */
function verdictPart(task: TaskData, isOneOfSeveral: boolean): Part {
  const { contract, pointers, ignoredFiles } = task;
  const title = `**${words(task.title)}**`;
  const failures = (task.verdict?.checks ?? [])
    .filter(({ passed }) => !passed)
    .map(({ id, label, detail }) => `- ❌ **${titleOfCheck(id)}** (${label}): ${words(detail)}`);

  const paragraphs: string[] = [];
  if (isOneOfSeveral) paragraphs.push(`### ${MARKS[task.tone]} ${words(task.id)}: ${words(task.headline)}`);
  paragraphs.push(task.because ? `${title}. ${words(task.because)}` : title);
  paragraphs.push(failures.join("\n"));
  paragraphs.push([table("Fact", "Value", "How sure"), ...task.facts.map(factRow)].join("\n"));
  if (pointers.length > 0) paragraphs.push(`**Look at:** ${pointers.join(", ")}.`);
  if (ignoredFiles.length > 0) paragraphs.push(`**Left out, as ignored by git:** ${words(listSome(ignoredFiles))}.`);
  paragraphs.push(words(contract.presentation.purpose ?? contract.input, LENGTHS.paragraph));
  return { head: "", rows: [paragraphs.filter(Boolean).join("\n\n")], noun: "task" };
}

function amendmentRow({ reason, loosens }: Amendment): string {
  const item = `- ${words(reason)}`;
  return loosens.length > 0 ? `${item} (**it ${loosens.join(", ")}**)` : item;
}

function criterionRow({ text, gap, evidence }: TaskData["acceptance"][number]): string {
  const items = evidence.map(({ id, label }) => `${words(id)} (${label})`);
  if (gap) items.push("**missing**");
  return row(words(text), items.join(", "));
}

function outcomeCell({ outcome, blocking }: TaskData["findings"][number]): string {
  if (outcome === "accepted-risk") return "⚠️ **accepted risk**";
  return blocking ? `${words(outcome)}, blocking` : words(outcome);
}

/** The lists that follow a task's verdict. */
function detailParts({ verdict, acceptance, findings, runs, files }: TaskData): Part[] {
  const amendmentRows = verdict?.amendments.map(amendmentRow) ?? [];
  const findingRows = findings.map((finding) =>
    row(words(finding.summary), outcomeCell(finding), words(finding.owner)),
  );
  const passes = verdict?.checks.filter(({ passed }) => passed) ?? [];
  const checkRows = passes.map(({ id, label, detail }) => row(titleOfCheck(id), label, words(detail)));
  const runRows = runs.flatMap(({ commands, label }) =>
    commands.map(({ command, result }) => row(words(command), result, label)),
  );
  const parts: Part[] = [
    { head: "**Amendments**\n", noun: "amendment", rows: amendmentRows },
    { head: table("Criterion", "Evidence"), noun: "acceptance row", rows: acceptance.map(criterionRow) },
    { head: table("Finding", "Outcome", "Owner"), noun: "finding", rows: findingRows },
    { ...folded("Checks that pass", "Check", "How sure", "Detail"), noun: "check", rows: checkRows },
    { ...folded("Runs", "Command", "Result", "How sure"), noun: "run", rows: runRows },
    {
      ...folded(count(files.length, "changed file"), "File", "Scope", "Lines"),
      noun: "file",
      rows: files.map(fileRow),
    },
  ];
  return parts.filter(hasRows);
}

function restParts({ tasks, groups }: RestFacts): Part[] {
  const others: Part = {
    head: `**Also in this merge**\n\n${table("Other task", "What happened")}`,
    noun: "other task",
    rows: tasks.map(({ id, title, happened, notes }) =>
      row(`${words(id)}: ${words(title)}`, `**${HAPPENINGS[happened].words}.** ${words(notes.join(" "))}`),
    ),
  };
  const files = groups.map(({ title, files }) => ({
    head: `**${words(title)}**\n\n${table("File", "Lines")}`,
    noun: "file",
    rows: files.map((file) => row(fileName(file), lineCounts(file))),
  }));
  return [others, ...files].filter(hasRows);
}

function headingOf(dossier: Dossier, stamp: string): string {
  const { tone, headline } = reportHeadline(dossier);
  const subject = dossier.kind === "task" ? dossier.tasks[0]?.task.id : dossier.title;
  const heading = `## ${MARKS[tone]} ${words(headline, LENGTHS.headline)}: ${words(subject, LENGTHS.title)}`;
  return `${heading}\n<!-- ${stamp} -->\n`;
}

/** Those of the branch's own checks that fail, or that say what was run. */
function listBranchChecks({ branch }: Dossier): string {
  const checks = branch?.checks.filter(({ id, passed }) => !passed || id === "run" || id === "skipped") ?? [];
  if (checks.length === 0) return "";
  const items = checks.map(({ passed, detail }) => {
    const text = words(detail, LENGTHS.paragraph);
    return passed ? `- ${text}` : `- ❌ ${text}`;
  });
  return `\n${items.join("\n")}\n`;
}

/** The first rows of a part that fit in `room` bytes, and the room that is then left. */
function rowsThatFit({ head, rows, tail = "" }: Part, room: number): { rows: string[]; room: number } {
  const fitting: string[] = [];
  let used = Buffer.byteLength(head + tail) + BYTES_BETWEEN_PARTS;
  for (const next of rows) {
    const size = Buffer.byteLength(next) + 1;
    if (used + size > room) break;
    used += size;
    fitting.push(next);
  }
  return { rows: fitting, room: fitting.length > 0 ? room - used : room };
}

/** Gives the parts their room in order. The result has each one's text, and how many rows were left out, by noun. */
function fitParts(parts: readonly Part[], bytes: number): { texts: Map<Part, string>; leftOut: Map<string, number> } {
  const texts = new Map<Part, string>();
  const leftOut = new Map<string, number>();
  let room = bytes;
  for (const part of parts) {
    // Once a task's verdict is left out, nothing of less weight takes its place.
    if (leftOut.has("task")) room = 0;
    const fit = rowsThatFit(part, room);
    room = fit.room;
    if (fit.rows.length > 0) texts.set(part, [part.head, ...fit.rows, part.tail].filter(Boolean).join("\n"));
    const dropped = part.rows.length - fit.rows.length;
    if (dropped > 0) leftOut.set(part.noun, (leftOut.get(part.noun) ?? 0) + dropped);
  }
  return { texts, leftOut };
}

function closing(leftOut: ReadonlyMap<string, number>): string {
  const elsewhere = "The diffs, the brief and the pictures are in the HTML report.";
  if (leftOut.size === 0) return elsewhere;
  const amounts = [...leftOut].map(([noun, amount]) => count(amount, noun));
  return `**Left out to fit a comment:** ${amounts.join(", ")}. ${elsewhere}`;
}

export function renderMarkdownReport(dossier: Dossier, stamp: string): string {
  const reports = dossier.tasks.map(taskData);
  const failingFirst = [...reports.filter(({ ready }) => !ready), ...reports.filter(({ ready }) => ready)];
  const tasks = failingFirst.map((task) => ({
    verdict: verdictPart(task, dossier.kind !== "task"),
    details: detailParts(task),
  }));
  const rest = dossier.rest ? restParts(restFacts(dossier.rest)) : [];
  const heading = headingOf(dossier, stamp);
  const checks = listBranchChecks(dossier);

  // Every task's verdict has its room before any list does.
  const byWeight = [...tasks.map(({ verdict }) => verdict), ...rest, ...tasks.flatMap(({ details }) => details)];
  const { texts, leftOut } = fitParts(byWeight, MOST_BYTES - Buffer.byteLength(heading + checks));
  const inReadingOrder = [...tasks.flatMap(({ verdict, details }) => [verdict, ...details]), ...rest];
  const body = inReadingOrder.map((part) => texts.get(part)).filter((text) => text !== undefined);
  const top = checks ? heading + checks : heading.trimEnd();
  return `${[top, ...body, closing(leftOut)].join("\n\n")}\n`;
}
