// A task's folder to a task, with its brief and other notes.

import type { TextSection } from "../markdown/outline.js";
import type { MarkdownResult } from "../markdown/pipeline.js";
import { AFTER_NOTE_ANCHOR, findingAnchors, noteAnchors } from "../model/anchors.js";
import { sortNaturally } from "../model/order.js";
import { isMarkdown } from "../model/paths.js";
import type { Source } from "../model/source.js";
import type { Task } from "../model/task.js";
import type { TaskFolder } from "../model/task-folder.js";
import { parseMarkdownFile } from "./markdown-file.js";
import { parseTaskRecords } from "./task-records.js";

/** A note sits under a third-level heading of the task's page. */
const NOTE_HEADING_SHIFT = 2;

function joinLines(...parts: (string | undefined | readonly string[])[]): string {
  return parts.flat().filter(Boolean).join("\n");
}

/** What the search index holds of a task's records. */
function recordSections({ contract, receipts, evidence }: Task): TextSection[] {
  const { purpose, outcome, scope, acceptance } = contract.presentation;
  const overview = joinLines(
    purpose,
    outcome,
    contract.input,
    contract.output,
    scope,
    contract.targets,
    contract.knownRisks,
  );
  const claims = evidence.map(({ claim }) => claim ?? "");
  const reviews = receipts.flatMap((receipt) => [receipt.outcome, receipt.notes]);
  const findings = receipts.flatMap((receipt) => receipt.findings);
  const findingAnchor = findingAnchors(receipts);
  const sections = [
    { anchor: "", heading: "", text: overview },
    { anchor: "acceptance", heading: "Acceptance", text: joinLines(contract.acceptance, acceptance, claims) },
    { anchor: "review", heading: "Review", text: joinLines(...reviews) },
    ...findings.map(({ id, summary }) => ({
      anchor: findingAnchor(id),
      heading: "Finding",
      text: `${summary}\n${id}`,
    })),
  ];
  return sections.filter(({ text }) => text);
}

/** The folder's Markdown files, the brief first. */
export async function parseNotes(sources: ReadonlyMap<string, Source>, draw: boolean): Promise<MarkdownResult[]> {
  const markdownFiles = [...sources].filter(([name]) => isMarkdown(name));
  const files = sortNaturally(markdownFiles, ([name]) => (/^brief\./i.test(name) ? "" : name));
  const noteAnchor = noteAnchors(files.map(([name]) => name));
  const notes: MarkdownResult[] = [];
  for (const [name, source] of files) {
    const note = await parseMarkdownFile(source, {
      draw,
      anchorPrefix: noteAnchor(name) + AFTER_NOTE_ANCHOR,
      headingShift: NOTE_HEADING_SHIFT,
    });
    notes.push({
      ...note,
      sections: note.sections.map((section) => ({ ...section, anchor: section.anchor || noteAnchor(name) })),
    });
  }
  return notes;
}

export async function parseTask(
  folder: TaskFolder,
  sources: ReadonlyMap<string, Source>,
  draw: boolean,
): Promise<{ entry: Task; sections: TextSection[] }> {
  const task = parseTaskRecords(folder, sources);
  const notes = await parseNotes(sources, draw);
  const diagnostics = [...task.diagnostics, ...notes.flatMap((note) => note.diagnostics)];
  return {
    entry: { ...task, notes: notes.map(({ prose }) => prose), diagnostics },
    sections: [...recordSections(task), ...notes.flatMap((note) => note.sections)],
  };
}
