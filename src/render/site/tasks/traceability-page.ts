// The matrix from documents to tasks to criteria to evidence, with every gap in it.
import { groupBy } from "../../../model/collections.js";
import type { Document } from "../../../model/document.js";
import type { Edge } from "../../../model/relations.js";
import { successorsOf } from "../../../validate/health.js";
import { acceptanceView, evidenceView } from "../../task/evidence-view.js";
import { stageBadge } from "../../task/stage-badge.js";
import { renderTemplate } from "../../templates.js";
import { filterable } from "../filters.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import { taskViews } from "../views.js";
import type { WorkItem } from "./work.js";

/** Documents of these types ask for work, so one that no task cites is a gap. */
const ASKS_FOR_WORK = /^(?:spec|specification|requirements?|product-requirements|decision|adr|proposal)$/;
/** With more rows than this, each criterion is a mark that leads to its task's page. */
const MOST_SPELLED_OUT = 400;

interface Trace {
  readonly document?: Document;
  readonly item?: WorkItem;
  readonly inferred?: boolean;
}

function findTraces({ model, work, tree }: Page): Trace[] {
  const traced = new Set<WorkItem>();
  const fromDocuments = tree.readingOrder.flatMap((document): Trace[] => {
    const edges = [...(model.incoming.get(document.path) ?? []), ...(model.outgoing.get(document.path) ?? [])];
    const otherEnd = ({ from, to }: Edge) => model.byPath.get(from === document.path ? to : from);
    const traces = [...groupBy(edges, otherEnd)].flatMap(([other, joining]) => {
      const item = other?.kind === "task" ? work.byTask.get(other) : undefined;
      if (!item || item.phase === "cancelled") return [];
      traced.add(item);
      return { document, item, inferred: joining.every(({ inferred }) => inferred) };
    });
    const asks =
      ASKS_FOR_WORK.test(document.type ?? "") &&
      !["superseded", "deprecated", "archived"].includes(document.status ?? "") &&
      successorsOf(model, document).length === 0;
    return traces.length === 0 && asks ? [{ document }] : traces;
  });
  const untraced = work.tasks.filter((item) => !traced.has(item) && item.phase !== "cancelled");
  return [...fromDocuments, ...untraced.map((item) => ({ item }))];
}

export function traceabilityPage(page: Page): PageFrame {
  const surface = { ...page, pictureUrl: () => undefined };
  const traces = findTraces(page).map(({ document, item, inferred }) => {
    const evidence = item && evidenceView(item.task, page.model.evidenceFiles, surface);
    const acceptance = item && evidence && acceptanceView(item.task.contract, evidence);
    const gaps = [
      !document && "no document",
      !item && "no task",
      acceptance?.criteria.length === 0 && "no criteria",
      Boolean(acceptance?.gaps) && "no evidence",
    ].filter((gap) => gap !== false);
    return {
      document: document && page.link(document),
      task: item && { ...page.link(item.task), stage: stageBadge(item.stage) },
      criteria: acceptance?.criteria ?? [],
      feature: item?.feature,
      inferred,
      gaps,
    };
  });
  const list = filterable(traces, "rows", [
    { name: "gap", of: ({ gaps }) => (gaps.length > 0 ? ["any gap", ...gaps] : "complete") },
    { name: "type", of: ({ document }) => document?.type },
    { name: "feature", of: ({ feature }) => feature },
  ]);
  const complete = traces.filter(({ gaps }) => gaps.length === 0).length;
  const main = renderTemplate("site/tasks/view", {
    title: "Traceability",
    views: taskViews(page),
    about: `${complete} of ${traces.length} rows lead from a document to evidence for every criterion.`,
    body: list.form + renderTemplate("site/tasks/traceability", { ...list, brief: traces.length > MOST_SPELLED_OUT }),
  });
  return { tab: "tasks", title: "Traceability", main };
}
