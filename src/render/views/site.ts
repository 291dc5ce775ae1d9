// The views of the templates directly in templates/site/.
import type { Boxes } from "../../model/collection.js";
import type { Diagnostic } from "../../model/diagnostic.js";
import type { Document } from "../../model/document.js";
import type { Tone } from "../badges.js";
import type { Html, LeadView, LinkOrTitle, PageLink } from "./parts.js";
import type {
  ChangedFilesView,
  ChangingTasksView,
  FindingRowView,
  LoggedAmendmentView,
  TaskCardView,
} from "./site-tasks.js";
import type { AcceptanceView, EvidenceView, HeadView, PurposeView, ReviewView, RunsView } from "./task.js";

export interface SiteViews {
  "site/attention": AttentionView;
  "site/boxes": { boxes: Boxes | undefined };
  "site/cards": { cards: readonly CardView[] };
  "site/connection-list": { items: readonly ConnectionView[] };
  "site/connections": ConnectionsView;
  "site/crumbs": { crumbs: readonly PageLink[]; hasSidebar: boolean };
  "site/decisions": { switcher: Html; chains: readonly (readonly DecisionView[])[] };
  "site/document": DocumentView;
  "site/filters": { noun: string; selects: readonly SelectView[] };
  "site/graph": { data: string; script: string; rows: readonly GraphRowView[] };
  "site/health": HealthView;
  "site/health-documents": { list: DocumentListView; why: string };
  "site/health-files": { files: readonly LintedFileView[] };
  "site/in-progress": InProgressView;
  "site/library": LibraryView;
  "site/overview": OverviewView;
  "site/section": { title: string; path: string; crumbs: readonly PageLink[]; cards: readonly CardView[] };
  "site/shell": ShellView;
  "site/contents": ContentsView;
  "site/source": { href: string | undefined; path: string };
  "site/switcher": { links: readonly NavigationLink[] };
  "site/task": TaskPageView;
  "site/tiles": { tiles: readonly TileView[] };
  "site/usage": UsageView;
}

export interface NavigationLink extends PageLink {
  current: boolean;
}

/** A line of "On this page". */
export interface ContentsItem {
  anchor: string;
  text: string;
  depth: number;
}

export interface ContentsView {
  groups: readonly { heading: ContentsItem; below: readonly ContentsItem[] }[];
  /** Whether the list is folded by group, and script gives it a filter. */
  isLong: boolean;
}

export interface ShellView {
  title: string;
  siteTitle: string;
  description: string | undefined;
  canonical: string | undefined;
  source: string | undefined;
  root: string;
  home: string;
  icon: string;
  stylesheet: string;
  script: string;
  tabs: readonly NavigationLink[];
  main: Html;
  contents: Html | undefined;
  sidebar: Html | undefined;
}

export interface DocumentView {
  document: Document;
  crumbs: readonly PageLink[];
  titleHtml: Html;
  titleAnchor: string | undefined;
  subtitle: LeadView | undefined;
  ledes: readonly string[];
  states: readonly string[];
  boxes: Boxes | undefined;
  tags: readonly PageLink[];
  inProgress: Html;
  successors: readonly PageLink[];
  /** In force, where its own successors have been superseded in turn. */
  laterSuccessors: readonly PageLink[];
  isSuperseded: boolean;
  proposals: readonly PageLink[];
  isPublic: boolean;
  faults: readonly Diagnostic[];
  body: Html;
  connections: Html;
  sourceHref: string | undefined;
  previous: PageLink | undefined;
  next: PageLink | undefined;
}

export interface TaskPageView {
  crumbs: readonly PageLink[];
  head: HeadView;
  faults: readonly Diagnostic[];
  purpose: PurposeView;
  received: readonly FindingRowView[];
  amendments: readonly LoggedAmendmentView[];
  files: ChangedFilesView | undefined;
  acceptance: AcceptanceView;
  runs: RunsView;
  review: ReviewView;
  evidence: EvidenceView;
  connections: Html;
  graphHref: string;
  sourceHref: string | undefined;
  path: string;
}

export interface ConnectionsView {
  groups: readonly ConnectionGroupView[];
  /** Relations that lead to nothing here. */
  dangling: readonly { label: string; target: string; badge: Html }[];
  changedBy: ChangingTasksView | undefined;
  graph: Html;
  graphHref: string;
}

export interface ConnectionGroupView {
  label: string;
  inferred: boolean;
  shown: readonly ConnectionView[];
  folded: readonly ConnectionView[];
}

export interface ConnectionView extends PageLink {
  status: string | undefined;
  inOtherCorpus: boolean;
  note: string | undefined;
}

export interface OverviewView {
  title: string;
  summary: string | undefined;
  documents: number;
  tasks: number;
  active: number;
  libraryHref: string;
  tasksHref: string;
  attention: readonly AttentionView[];
  inProgress: Html;
  start: readonly CardView[];
  tiles: readonly TileView[];
}

export interface AttentionView {
  label: string;
  tone: Tone;
  amount: number;
  hasMore: boolean;
  href: string;
  tasks: readonly TaskCardView[];
  findings: readonly FindingRowView[];
}

export interface InProgressView {
  amount: number;
  href: string;
  items: readonly (PageLink & { note: string; boxes: Boxes | undefined })[];
}

export interface CardView extends PageLink {
  isFolder: boolean;
  status: string | undefined;
  boxes: Boxes | undefined;
  note: string;
}

export interface DecisionView extends PageLink {
  status: string | undefined;
  successors: readonly PageLink[];
  proposals: readonly PageLink[];
  date: string | undefined;
  owner: string | undefined;
  note: string;
}

export interface LibraryView {
  switcher: Html;
  form: Html;
  columns: readonly ("type" | "status" | "domain" | "owner")[];
  rows: readonly { document: Document; href: string; boxes: Boxes | undefined; names: string; marks: string }[];
}

export interface SelectView {
  name: string;
  hidden: boolean;
  /** An option's `mark` is its number, which each row that it matches lists in its `marks`. */
  options: readonly { value: string; label: string; amount: number; mark: number }[];
}

export interface GraphRowView extends PageLink {
  edges: readonly { label: string; title: string }[];
}

export interface HealthView {
  tiles: readonly TileView[];
  broken: readonly LintedFileView[];
  others: readonly LintedFileView[];
  outdated: readonly { from: PageLink; to: PageLink; successors: readonly PageLink[] }[];
  orphans: DocumentListView;
  ownerless: DocumentListView;
}

export interface TileView {
  href: string;
  figure: string;
  label: string;
  tone: Tone;
}

export interface LintedFileView extends LinkOrTitle {
  findings: readonly Diagnostic[];
}

export interface DocumentListView {
  open: boolean;
  documents: readonly (PageLink & { path: string })[];
}

export interface UsageView {
  day: string;
  classes: readonly string[];
  tables: readonly UsageTableView[];
}

export interface UsageTableView extends LinkOrTitle {
  rows: readonly { name: string; notes: string; figures: readonly string[]; cost: string }[];
}
