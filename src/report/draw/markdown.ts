// The report as a merge request comment: the verdict first, and then as much as fits.

import { titleOfCheck } from "../../gate/checks/table.js";
import { count, listSome, shorten } from "../../model/wording.js";
import type { Dossier } from "../dossier.js";
import { type FileFacts, PERMISSION_NAMES } from "./change-facts.js";
import { HAPPENINGS, type RestFacts, restFacts } from "./rest-view.js";
import { reportHeadline } from "./summary.js";
import { type TaskReport, taskReport } from "./task-report.js";

/** Below GitHub's 65,536 characters, whether they are counted as characters or as bytes. */
const MOST_BYTES = 64_000;

/** An author's words, made to stay words: no markup, link, mention, reference or quick action. */
function words(text: string | undefined, length = 400): string {
  return shorten((text ?? "").replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim(), length)
    .replace(/[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+/=-]|(?<=^\d+)[.)]/gu, "\\$&")
    .replace(/[&<>]|[@#!:](?=\S)|www(?=\.)|\bGH(?=-\d)/gi, (found) =>
      "&<>".includes(found) ? `&#${found.charCodeAt(0)};` : `${found}&#8203;`,
    );
}

/** A list of rows that can be cut short. */
interface Part {
  readonly head: string;
  readonly rows: readonly string[];
  readonly noun: string;
  readonly tail?: string;
}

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

function partsOf(task: TaskReport, several: boolean): Part[] {
  const { verdict, contract, files, findings } = task;
  const checks = verdict?.checks ?? [];
  const opening = [
    several && `### ${MARKS[task.tone]} ${words(task.id)}: ${words(task.headline)}`,
    `**${words(task.title)}**${task.because ? `. ${words(task.because)}` : ""}`,
    checks
      .filter(({ passed }) => !passed)
      .map(({ id, label, detail }) => `- ❌ **${titleOfCheck(id)}** (${label}): ${words(detail)}`)
      .join("\n"),
    `${table("Fact", "Value", "How sure")}\n${task.facts.map(({ name, value, note, label }) => row(name, `**${words(value)}**${note ? `, ${words(note)}` : ""}`, label)).join("\n")}`,
    task.pointers.length > 0 && `**Look at:** ${task.pointers.join(", ")}.`,
    task.ignoredFiles.length > 0 && `**Left out, as ignored by git:** ${words(listSome(task.ignoredFiles))}.`,
    words(contract.presentation.purpose ?? contract.input, 1000),
  ];
  return [
    { head: "", rows: [opening.filter(Boolean).join("\n\n")], noun: "task" },
    {
      head: "**Amendments**\n",
      noun: "amendment",
      rows: (verdict?.amendments ?? []).map(
        ({ reason, loosens }) => `- ${words(reason)}${loosens.length > 0 ? ` (**it ${loosens.join(", ")}**)` : ""}`,
      ),
    },
    {
      head: table("Criterion", "Evidence"),
      noun: "acceptance row",
      rows: task.acceptance.map(({ text, gap, evidence }) =>
        row(
          words(text),
          [...evidence.map(({ id, label }) => `${words(id)} (${label})`), ...(gap ? ["**missing**"] : [])].join(", "),
        ),
      ),
    },
    {
      head: table("Finding", "Outcome", "Owner"),
      noun: "finding",
      rows: findings.map(({ summary, outcome, blocking, owner }) =>
        row(
          words(summary),
          outcome === "accepted-risk" ? "⚠️ **accepted risk**" : `${words(outcome)}${blocking ? ", blocking" : ""}`,
          words(owner),
        ),
      ),
    },
    {
      ...folded("Checks that pass", "Check", "How sure", "Detail"),
      noun: "check",
      rows: checks
        .filter(({ passed }) => passed)
        .map(({ id, label, detail }) => row(titleOfCheck(id), label, words(detail))),
    },
    {
      ...folded("Runs", "Command", "Result", "How sure"),
      noun: "run",
      rows: task.runs.flatMap(({ commands, label }) =>
        commands.map(({ command, result }) => row(words(command), result, label)),
      ),
    },
    {
      ...folded(count(files.length, "changed file"), "File", "Scope", "Lines"),
      noun: "file",
      rows: files.map(fileRow),
    },
  ].filter(({ rows }) => rows.length > 0);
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
  return [others, ...files].filter(({ rows }) => rows.length > 0);
}

export function renderMarkdownReport(dossier: Dossier, stamp: string): string {
  const { kind, tasks } = dossier;
  const checks = dossier.branch?.checks ?? [];
  const [only] = tasks;
  const { tone, headline } = reportHeadline(dossier);
  const branch = checks
    .filter(({ id, passed }) => !passed || id === "run" || id === "skipped")
    .map(({ passed, detail }) => `- ${passed ? "" : "❌ "}${words(detail, 1000)}\n`)
    .join("");
  const top = `## ${MARKS[tone]} ${words(headline, 120)}: ${words(kind === "task" ? only?.task.id : dossier.title, 100)}\n<!-- ${stamp} -->\n${branch && `\n${branch}`}`;
  // Failing tasks come first, and every task's verdict has its room before any list does.
  const reports = tasks.map(taskReport).sort((left, right) => Number(left.ready) - Number(right.ready));
  const parts = reports.map((task) => partsOf(task, kind !== "task"));
  const rest = dossier.rest ? restParts(restFacts(dossier.rest)) : [];
  const kept = new Map<Part, number>();
  const leftOut = new Map<string, number>();
  let room = MOST_BYTES - Buffer.byteLength(top);
  for (const part of [...parts.flatMap((own) => own.slice(0, 1)), ...rest, ...parts.flatMap((own) => own.slice(1))]) {
    let [taken, left] = [0, room - Buffer.byteLength(part.head + (part.tail ?? "")) - 4];
    for (const next of leftOut.has("task") ? [] : part.rows) {
      left -= Buffer.byteLength(next) + 1;
      if (left < 0) break;
      [taken, room] = [taken + 1, left];
    }
    kept.set(part, taken);
    if (taken < part.rows.length) leftOut.set(part.noun, (leftOut.get(part.noun) ?? 0) + part.rows.length - taken);
  }
  const body = [...parts.flat(), ...rest].flatMap((part) =>
    kept.get(part) ? [part.head, ...part.rows.slice(0, kept.get(part)), part.tail].filter(Boolean).join("\n") : [],
  );
  const omitted =
    leftOut.size > 0
      ? `**Left out to fit a comment:** ${[...leftOut].map(([noun, amount]) => count(amount, noun)).join(", ")}. `
      : "";
  return `${[top, ...body, `${omitted}The diffs, the brief and the pictures are in the HTML report.`].join("\n\n").replace("-->\n\n\n", "-->\n\n")}\n`;
}
