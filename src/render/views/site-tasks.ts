// The views of templates/site/tasks/.
import type { Html, LinkOrTitle, PageLink } from "./parts.js";
import type { CriterionView } from "./task.js";

export interface SiteTaskViews {
  "site/tasks/amendments": { amendments: readonly LoggedAmendmentView[] };
  "site/tasks/changed-files": ChangedFilesView;
  "site/tasks/changing-task-list": { tasks: readonly ChangingTaskView[] };
  "site/tasks/changing-tasks": ChangingTasksView;
  "site/tasks/columns": { columns: readonly ColumnView[]; namesFeatures: boolean; tableHref: string };
  "site/tasks/criteria": { task: TracedTaskView; brief: boolean };
  "site/tasks/feature": FeatureView;
  "site/tasks/features": { features: readonly (PageLink & { progress: ProgressView })[] };
  "site/tasks/graph": { data: string; script: string; rows: readonly TaskGraphRowView[] };
  "site/tasks/page": { title: string; switcher: Html; about: string | undefined; body: Html };
  "site/tasks/progress": ProgressView;
  "site/tasks/received": { findings: readonly FindingRowView[] };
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
  /** The task that it was transferred to. One that does not exist has no link. */
  receiver: (LinkOrTitle & { stageBadge: Html }) | undefined;
}

export interface LoggedAmendmentView {
  reason: string;
  at: string;
  terms: readonly ChangedTermView[];
}

export interface ChangedTermView {
  key: string;
  removed: readonly string[];
  added: readonly string[];
}

interface FileChangeView {
  /** Such as "Added". */
  change: string;
  /** Where the task moved the file from. */
  from: string | undefined;
  /** Set where no record says that the file moved. */
  inference: string | undefined;
}

export interface ChangedFileView extends LinkOrTitle, FileChangeView {
  /** Set if the file has moved since. */
  presentPath: string | undefined;
  isGone: boolean;
}

export interface ChangedFilesView {
  files: readonly ChangedFileView[];
  omitted: number;
  /** How the work stood when the files were last logged, and when that was. */
  ending: "closed" | "open" | "cancelled" | undefined;
  at: string | undefined;
}

export interface StagedTaskView extends PageLink {
  stageBadge: Html;
}

interface ChangingTaskView extends StagedTaskView, FileChangeView {
  at: string;
  /** Set if the file has moved since. */
  formerPath: string | undefined;
}

export interface ChangingTasksView {
  shown: readonly ChangingTaskView[];
  folded: readonly ChangingTaskView[];
  omitted: number;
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
