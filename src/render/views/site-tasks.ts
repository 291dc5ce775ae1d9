// The views of templates/site/tasks/.
import type { Html, PageLink } from "./parts.js";
import type { CriterionView } from "./task.js";

export interface SiteTaskViews {
  "site/tasks/columns": { columns: readonly ColumnView[]; namesFeatures: boolean; tableHref: string };
  "site/tasks/criteria": { task: TracedTaskView; brief: boolean };
  "site/tasks/feature": FeatureView;
  "site/tasks/features": { features: readonly (PageLink & { progress: ProgressView })[] };
  "site/tasks/graph": { data: string; script: string; rows: readonly TaskGraphRowView[] };
  "site/tasks/page": { title: string; switcher: Html; about: string | undefined; body: Html };
  "site/tasks/progress": ProgressView;
  "site/tasks/register": { rows: readonly Marked<FindingRowView>[] };
  "site/tasks/table": { rows: readonly Marked<TaskCardView>[] };
  "site/tasks/traceability": { rows: readonly Marked<TraceView>[]; brief: boolean };
}

/** A row of a list that script can filter, with the numbers of the options that it matches. */
export type Marked<Row> = Row & { marks: string };

export interface ColumnView {
  title: string;
  amount: number;
  omitted: number;
  cards: readonly TaskCardView[];
}

export interface TaskCardView extends PageLink {
  id: string;
  stageBadge: Html;
  /** Why it is at its stage. The board says so only of a task that is held up. */
  why: string | undefined;
  isHeldUp: boolean;
  risk: string | undefined;
  feature: PageLink | undefined;
}

export interface FeatureView {
  title: string;
  crumbs: readonly PageLink[];
  progress: ProgressView;
  graphHref: string;
  traceHref: string;
  board: Html;
  findings: readonly Marked<FindingRowView>[];
  documents: readonly PageLink[];
}

export interface ProgressView {
  total: number;
  done: number;
  active: number;
  queued: number;
  blocked: number;
}

export interface FindingRowView {
  href: string;
  summary: string;
  /** The summary, shortened. */
  brief: string;
  why: string | undefined;
  outcome: string;
  blocking: boolean;
  severity: string | undefined;
  type: string;
  owner: string | undefined;
  task: PageLink;
  feature: string | undefined;
}

export interface TaskGraphRowView extends PageLink {
  needs: readonly { title: string; stage: string }[];
}

export interface TraceView {
  document: PageLink | undefined;
  inferred: boolean;
  task: TracedTaskView | undefined;
}

export interface TracedTaskView extends PageLink {
  stageBadge: Html;
  criteria: readonly Pick<CriterionView, "text" | "gap" | "evidence">[];
  /** How many criteria have evidence. */
  covered: number;
}
