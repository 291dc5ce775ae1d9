// The sections of a spec that a task's own records can fill, as Markdown.

import type { Judged } from "../../gate/ask.js";
import type { JudgedChange } from "../../gate/verdict.js";
import { unique } from "../../model/plain-data.js";
import type { Receipt } from "../../model/records.js";
import { CLOSEOUT_FILE } from "../../model/task-folder.js";
import { findRenames } from "../../report/renames.js";
import { reasonOf, type TrackedFinding, trackFindings } from "../../validate/findings.js";

export interface Extract {
  readonly source: string;
  readonly markdown: string;
}

const SYNTAX = /(?<!`)`[^`]+`(?!`)|[\\`*[\]<>#|$&~]|(?<![\p{L}\d])_|_(?![\p{L}\d])|:(?=\/\/)|^[-+=]|(?<=^\d+)[.)]/gu;

/** One line that Markdown reads as these very words. Code spans stay, as they do in a task's report. */
const escapeMarkdown = (text: string): string =>
  text
    .replace(/\s+/g, " ")
    .trim()
    .replace(SYNTAX, (found) => (found.length > 1 ? found : `\\${found}`));

function changeOf({ before, after }: JudgedChange): string {
  if (before === after) return "differs only in HEAD or the index";
  if (!before) return "added";
  return after ? "modified" : "deleted";
}

/** Redacts. It runs first, because escapes would hide a secret from it. */
type Clean = (text: string) => string;

function fileTable(changes: readonly JudgedChange[], clean: Clean): string {
  if (changes.length === 0) return "";
  function fileName({ path }: JudgedChange): string {
    const fitsCodeSpan = !/[`|\\\n]/.test(path);
    return fitsCodeSpan ? `\`${clean(path)}\`` : escapeMarkdown(clean(path.replaceAll("`", "'")));
  }
  // Each side of a rename keeps its row, since each has its own scope.
  const renamed = new Map<JudgedChange, string>();
  for (const { from, to } of findRenames(changes)) {
    renamed.set(from, `renamed to ${fileName(to)}`);
    renamed.set(to, `renamed from ${fileName(from)}`);
  }
  const rows = changes.map(
    (change) => `| ${fileName(change)} | ${renamed.get(change) ?? changeOf(change)} | ${change.permission} |`,
  );
  return ["| File | Change | Scope |", "| --- | --- | --- |", ...rows].join("\n");
}

const authorOf = ({ role }: Receipt): string => (role === "qa" ? "Reviewer" : "Executor");

function outcomeOf(receipt: Receipt): string {
  const { status, outcome } = receipt;
  if (!outcome) return "";
  return status ? `${authorOf(receipt)} (${status}): ${outcome}` : `${authorOf(receipt)}: ${outcome}`;
}

/** What the work leaves unfixed on purpose, whatever kind of finding it began as, and in whichever round. */
const LEFT_OVER = new Map([
  ["accepted-risk", "Accepted risks"],
  ["deferred", "Deferred"],
  ["transferred", "Transferred"],
]);

function describeLeftOver(finding: TrackedFinding): string {
  const { summary, targetTask, owner } = finding;
  const why = reasonOf(finding);
  const facts = [why && `reason: ${why}`, targetTask && `moved to ${targetTask}`, owner && `owner: ${owner}`];
  const known = facts.filter(Boolean).join("; ");
  return known ? `${summary} (${known})` : summary;
}

/** Each is given as it now stands. A risk that is left over is listed with those. */
function findingsOf(findings: readonly TrackedFinding[], receipt: Receipt, type: string): string[] {
  return findings
    .filter((finding) => finding.receipt === receipt && finding.type === type)
    .filter(({ outcome }) => type !== "risk" || !LEFT_OVER.has(outcome))
    .map(({ summary, outcome }) => `${summary} (${outcome})`);
}

/** By section title. */
export function extractSections({ task, verdict }: Judged, clean: Clean): Map<string, Extract[]> {
  const { contract, receipts } = task;
  const text = (words: string): string => escapeMarkdown(clean(words));
  function list(source: string, items: readonly string[], label?: string): Extract {
    const filled = items.filter((item) => item.trim());
    const bullets = filled.map((item) => `- ${text(item)}`).join("\n");
    return { source, markdown: bullets && label ? `## ${label}\n\n${bullets}` : bullets };
  }
  const paragraph = (key: string, words = "", label = ""): Extract => ({
    source: `task.yaml#${key}`,
    markdown: words ? label + text(words) : "",
  });
  const written = receipts.filter(({ validity }) => validity !== "draft");
  const latest = ["executor", "qa"].flatMap((role) => written.findLast((one) => one.role === role) ?? []);
  const findings = trackFindings(task).filter(({ receipt }) => receipt.validity !== "draft");
  const items = (type: string, label: string): Extract[] =>
    latest.map((receipt) =>
      list(receipt.file, findingsOf(findings, receipt, type), `${label} ${authorOf(receipt).toLowerCase()}`),
    );
  const leftOver = [...LEFT_OVER].map(([outcome, label]) => {
    const left = findings.filter((finding) => finding.outcome === outcome);
    const files = unique(left.map(({ disposition, receipt }) => (disposition ? CLOSEOUT_FILE : receipt.file)));
    return list(files.join(", "), left.map(describeLeftOver), label);
  });

  // Until a task has started, the branch's changes are not its own.
  const changes = task.state === "queue" || verdict.kind === "history" ? [] : verdict.changes;
  const table = fileTable(changes, clean);
  const { purpose, outcome, scope, outOfScope } = contract.presentation;
  const sections: Record<string, Extract[]> = {
    Overview: [
      paragraph("presentation_purpose", purpose),
      paragraph("presentation_outcome", outcome),
      paragraph("input_contract", contract.input, "**Input:** "),
      paragraph("output_contract", contract.output, "**Output:** "),
      list("task.yaml#presentation_scope", scope, "In scope"),
      list("task.yaml#presentation_out_of_scope", outOfScope, "Out of scope"),
    ],
    "Execution Summary": latest.map((receipt) => list(receipt.file, [outcomeOf(receipt)])),
    "File Inventory": [{ source: `git diff from ${verdict.base.slice(0, 12)}`, markdown: table }],
    "QA Checklist": [
      list("task.yaml#acceptance_tests", contract.acceptance),
      list("task.yaml#commands", contract.commands, "Commands that must pass"),
    ],
    Risks: [list("task.yaml#known_risks", contract.knownRisks), ...leftOver, ...items("risk", "Noted by the")],
    Decisions: items("decision", "Made by the"),
  };
  return new Map(Object.entries(sections).map(([title, all]) => [title, all.filter(({ markdown }) => markdown)]));
}
