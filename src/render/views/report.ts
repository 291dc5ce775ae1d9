// The views of templates/report/. They are built in report/draw/.
import type { Diagnostic } from "../../model/diagnostic.js";
import type { Tone } from "../badges.js";
import type { Html } from "./parts.js";
import type { AcceptanceView, EvidenceView, HeadView, PurposeView, ReviewView, RunsView } from "./task.js";

export interface ReportViews {
  "report/amendments": { amendments: readonly AmendmentView[] };
  "report/bookkeeping": BookkeepingView;
  "report/change": ChangeView;
  "report/dependencies": DependenciesView;
  "report/diff": { blocks: readonly DiffBlockView[] };
  "report/file": FileView;
  "report/foot": { version: string };
  "report/pin": PinView;
  "report/pointers": { pointers: readonly Pointer[] };
  "report/records": RecordsView;
  "report/rest": RestView;
  "report/several": SeveralTasksView;
  "report/shell": { stamp: string; title: string; eyebrow: string; css: Html; body: Html };
  "report/task": TaskReportView;
  "report/verdict": VerdictView;
}

/** One field for each section. */
export interface TaskReportView {
  head: HeadView;
  verdict: VerdictView;
  ignoredFiles: readonly string[];
  faults: readonly Diagnostic[];
  purpose: PurposeView;
  acceptance: AcceptanceView;
  change: ChangeView;
  rest: RestView | undefined;
  runs: RunsView;
  review: ReviewView;
  evidence: EvidenceView;
  dependencies: DependenciesView;
  records: RecordsView;
}

export interface SeveralTasksView {
  title: string;
  tone: Tone;
  headline: string;
  checks: readonly { passed: boolean; detail: string; fix: string | undefined }[];
  pointers: readonly Pointer[];
  tasks: readonly ListedTaskView[];
  rest: RestView | undefined;
}

export interface ListedTaskView {
  id: string;
  title: string;
  anchor: string;
  badge: Html;
  /** What its first failing check says. */
  why: string | undefined;
  html: Html;
}

/** A link to something that a reviewer should look at, such as "2 open findings". */
export interface Pointer {
  text: string;
  anchor: string;
}

export interface VerdictView {
  ready: boolean;
  tone: Tone;
  headline: string;
  because: string | undefined;
  failures: readonly CheckView[];
  /** How to fix the first failure. */
  nextStep: string | undefined;
  passes: readonly CheckView[];
  facts: readonly { name: string; badge: Html; value: string; note: string | undefined }[];
  pointers: readonly Pointer[];
}

export interface CheckView {
  title: string;
  badge: Html;
  detail: string;
}

export interface ChangeView {
  files: readonly FileView[];
  whyEmpty: string;
  added: number;
  removed: number;
  /** Which packages were verified, as a sentence. */
  packages: string | undefined;
  scripts: readonly string[];
  tests: readonly string[];
  bookkeeping: BookkeepingView;
}

export interface FileView {
  path: string;
  /** For a rename. */
  oldPath: string | undefined;
  tone: Tone;
  isMinor: boolean;
  open: boolean;
  tags: readonly string[];
  added: number;
  removed: number;
  permissionBadge: Html;
  remarks: readonly string[];
  /** The findings on this file that belong below none of the lines shown. */
  pinsWithoutLine: readonly PinView[];
  blocks: readonly DiffBlockView[];
  omittedLines: number;
}

/** Lines, and the findings that follow the last of them. */
export interface DiffBlockView {
  html: Html;
  pins: readonly PinView[];
}

export interface PinView {
  anchor: string;
  tone: Tone;
  outcome: string;
  /** The name of its receipt, such as "Review 2". */
  source: string;
  blocking: boolean;
  line: number | undefined;
  /** False for an earlier round, whose line numbers are those of the code as it then was. */
  isCurrent: boolean;
  summary: string;
}

export interface AmendmentView {
  reason: string;
  at: string;
  tone: Tone;
  badge: Html;
  blocks: readonly DiffBlockView[];
}

export interface BookkeepingView {
  paths: readonly string[];
  total: number;
  omitted: number;
}

export interface RestView {
  tasks: readonly { id: string; title: string; badge: Html; notes: readonly string[] }[];
  groups: readonly { title: string; files: readonly FileView[] }[];
  bookkeeping: BookkeepingView;
}

export interface DependenciesView {
  tasks: readonly { id: string; title: string | undefined; phase: string }[];
}

export interface RecordsView {
  /** The latest of them. */
  events: readonly { sequence: number; at: string; shortHash: string; type: string; words: string }[];
  eventCount: number;
  sources: readonly { name: string; text: string }[];
}
