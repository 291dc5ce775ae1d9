// The matrix from documents to tasks to criteria to evidence, with every gap in it.

import type { Document } from "../../../model/document.js";
import { isNoLongerInForce } from "../../../model/in-force.js";
import { groupBy } from "../../../model/plain-data.js";
import type { Edge } from "../../../model/relations.js";
import { type CheckedEvidence, coverCriteria, evidenceRows } from "../../task/evidence.js";
import { evidenceLink } from "../../task/evidence-view.js";
import { stageBadge } from "../../task/stage-badge.js";
import { renderTemplate } from "../../templates.js";
import type { TracedTaskView, TraceView } from "../../views/site-tasks.js";
import { filterable } from "../filters.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import { withTaskSwitcher } from "../switcher.js";
import type { WorkItem } from "./work.js";

const TYPES_THAT_ASK_FOR_WORK = /^(?:spec|specification|requirements?|product-requirements|decision|adr|proposal)$/;
/** With more rows than this, a task's criteria are only counted, with a link to its page. */
const MOST_SPELLED_OUT = 400;

/** A document and a task that are joined, or either one alone. */
interface Trace {
  readonly document?: Document;
  readonly item?: WorkItem;
  readonly inferred?: boolean;
}

/** Such a document is a gap if no task cites it. */
function asksForWork(document: Document): boolean {
  return TYPES_THAT_ASK_FOR_WORK.test(document.type ?? "") && !isNoLongerInForce(document);
}

function tracesFrom(page: Page, document: Document): Trace[] {
  const { model, work } = page;
  const edges = [...(model.incoming.get(document.path) ?? []), ...(model.outgoing.get(document.path) ?? [])];
  const otherEnd = ({ from, to }: Edge) => model.byPath.get(from === document.path ? to : from);
  const traces: Trace[] = [];
  for (const [other, joining] of groupBy(edges, otherEnd)) {
    const item = other?.kind === "task" ? work.byTask.get(other) : undefined;
    if (!item || item.phase === "cancelled") continue;
    traces.push({ document, item, inferred: joining.every(({ inferred }) => inferred) });
  }
  if (traces.length === 0 && asksForWork(document)) return [{ document }];
  return traces;
}

function findTraces(page: Page): Trace[] {
  const fromDocuments = page.tree.readingOrder.flatMap((document) => tracesFrom(page, document));
  const traced = new Set(fromDocuments.map(({ item }) => item));
  const untraced = page.work.tasks.filter((item) => !traced.has(item) && item.phase !== "cancelled");
  return [...fromDocuments, ...untraced.map((item) => ({ item }))];
}

function linksToResults(items: readonly CheckedEvidence[]) {
  const results = items.filter(({ reference }) => !reference);
  return results.map(evidenceLink);
}

function tracedTaskView(page: Page, { task, stage }: WorkItem): TracedTaskView {
  const { criteria, gaps } = coverCriteria(task.contract, evidenceRows(task, page.model.evidenceFiles));
  return {
    href: page.link(task).href,
    title: task.title,
    stageBadge: stageBadge(stage),
    criteria: criteria.map(({ text, gap, items }) => ({ text, gap, evidence: linksToResults(items) })),
    covered: criteria.length - gaps,
  };
}

function gapsIn({ document, task }: TraceView): string[] {
  const gaps: string[] = [];
  if (!document) gaps.push("no document");
  if (!task) gaps.push("no task");
  else if (task.criteria.length === 0) gaps.push("no criteria");
  else if (task.covered < task.criteria.length) gaps.push("no evidence");
  return gaps;
}

export function traceabilityPage(page: Page): PageFrame {
  const traces = findTraces(page).map(({ document, item, inferred = false }) => {
    const view = { document: document && page.link(document), inferred, task: item && tracedTaskView(page, item) };
    return { ...view, gaps: gapsIn(view), feature: item?.feature };
  });
  const { form, rows } = filterable(traces, "rows", [
    { name: "gap", of: ({ gaps }) => (gaps.length > 0 ? ["any gap", ...gaps] : "complete") },
    { name: "type", of: ({ document }) => document?.type },
    { name: "feature", of: ({ feature }) => feature },
  ]);
  const body = form + renderTemplate("site/tasks/traceability", { rows, brief: rows.length > MOST_SPELLED_OUT });
  const complete = rows.filter(({ gaps }) => gaps.length === 0).length;
  const about = `${complete} of ${rows.length} rows lead from a document to evidence for every criterion.`;
  return { tab: "tasks", title: "Traceability", main: withTaskSwitcher(page, "Traceability", body, about) };
}
