// The views of templates/task/: the sections that a task's page and its report share.
import type { Extra } from "../../model/document.js";
import type { Tone } from "../badges.js";
import type { Html, LeadView, LinkOrTitle } from "./parts.js";
import type { AmendmentView } from "./report.js";

export interface TaskViews {
  "task/acceptance": AcceptanceView;
  "task/command": CommandView;
  "task/evidence": EvidenceView;
  "task/finding": FindingView;
  "task/head": HeadView;
  "task/purpose": PurposeView;
  "task/receipt": ReceiptView;
  "task/review": ReviewView;
  "task/runs": RunsView;
  "task/test-names": { names: readonly TestNameView[] };
  "task/tests": { lines: readonly TestLineView[] };
}

export interface HeadView {
  id: string;
  title: string;
  stageBadge: Html;
  risk: string | undefined;
  feature: string | undefined;
}

export interface PurposeView {
  why: readonly string[];
  outcome: readonly string[];
  inScope: readonly string[];
  outOfScope: readonly string[];
  /** Undefined if the contract names none. */
  targets: readonly string[] | undefined;
  forbidden: readonly { text: string; isPattern: boolean }[];
  knownRisks: readonly string[];
  /** Where the contract was written, as a sentence. */
  origin: string | undefined;
  otherTerms: readonly Extra[];
  rules: readonly { title: string; path: string }[];
  amendments: readonly AmendmentView[];
  notes: readonly NoteView[];
}

export interface NoteView {
  anchor: string;
  name: string;
  open: boolean;
  lead: LeadView | undefined;
  leadRepeatsName: boolean;
  html: Html;
  /** It is not drawn, but links to it still lead here. */
  isEmpty: boolean;
}

export interface AcceptanceView {
  criteria: readonly CriterionView[];
  /** How many criteria have evidence. */
  covered: number;
  /** How many are in each state, such as "1 proven, 2 claimed". */
  tally: string;
  /** What the reader must know to weigh the states, in sentences. */
  notes: readonly string[];
  inPlainWords: readonly string[];
}

export interface CriterionView {
  text: string;
  gap: boolean;
  tone: Tone;
  evidence: readonly CriterionLinkView[];
  /** Why it is a gap, where no item says so. */
  lacks: string | undefined;
}

export interface CriterionLinkView {
  anchor: string;
  title: string;
  badge: Html;
  /** What limits the item, in sentences. */
  caveat: string | undefined;
}

export interface RunsView {
  required: readonly string[];
  whyNoneRequired: string;
  runs: readonly RunView[];
  /** How many earlier runs are only in the log. */
  omitted: number;
  claims: readonly { receipt: string; tool: string | undefined; gates: readonly ClaimedGateView[] }[];
}

export interface RunView {
  name: string;
  isLatest: boolean;
  badge: Html;
  /** A run that no log holds has no time. */
  at: string | undefined;
  environment: string;
  commands: readonly CommandView[];
  tests: readonly TestLineView[];
  edited: readonly string[];
}

/** One thing that the tests show, with the tests that it is about. */
export interface TestLineView {
  tone: Tone;
  /** Its first sentence, which has the tone. */
  lead: string;
  more: string;
  inSight: readonly TestNameView[];
  folded: readonly TestNameView[];
  /** How many more it is about, which are not named. */
  unnamed: number;
  remarks: readonly { label: string; text: string }[];
}

export interface TestNameView {
  /** Its file and suites, with the separator that follows them. */
  place: string;
  title: string;
}

export interface CommandView {
  command: string;
  result: "pass" | "fail" | "skipped";
  says: string;
  /** The end of its output. */
  tail: string;
}

export interface ClaimedGateView {
  command: string | undefined;
  /** Only where it differs from the command. */
  id: string | undefined;
  badge: Html;
  evidence: readonly string[];
  notes: string | undefined;
  extras: readonly Extra[];
}

export interface ReviewView {
  acceptedRisks: readonly { anchor: string; summary: string; owner: string }[];
  receipts: readonly ReceiptView[];
  closeout: CloseoutView | undefined;
  approval: { by: string; at: string; isSigned: boolean; waivesIndependence: boolean } | undefined;
}

export interface CloseoutView {
  isValid: boolean;
  by: string;
  at: string | undefined;
  dispositions: number;
  extras: readonly Extra[];
}

export interface ReceiptView {
  name: string;
  statusBadge: Html;
  validityBadge: Html;
  tool: string;
  model: string | undefined;
  at: string | undefined;
  file: string;
  /** Whether it is about other code or terms than those of the verdict. */
  isOutdated: boolean;
  outcome: string | undefined;
  findings: readonly FindingView[];
  notes: readonly string[];
  knowledge: readonly string[];
  extras: readonly Extra[];
}

export interface FindingView {
  id: string;
  anchor: string;
  tone: Tone;
  outcomeBadge: Html;
  blockingBadge: Html;
  type: string;
  severity: string | undefined;
  locations: readonly string[];
  summary: string;
  why: string | undefined;
  owner: string | undefined;
  movedTo: LinkOrTitle | undefined;
  replacedBy: string | undefined;
  /** The receipt's own, where the closeout gives another reason. */
  resolution: string | undefined;
  evidence: readonly string[];
  extras: readonly Extra[];
}

export interface EvidenceView {
  rows: readonly (readonly ExhibitView[])[];
}

export interface ExhibitView {
  id: string;
  anchor: string;
  tone: Tone;
  heading: string;
  badge: Html;
  /** Its availability, unless that is "available". */
  unavailable: string | undefined;
  picture: string | undefined;
  alt: string | undefined;
  claim: string | undefined;
  /** Where its file is the project's own, and not a copy. */
  projectPath: string | undefined;
  /** The alternative text, in place of a picture that is not shown. */
  description: string | undefined;
  test: string | undefined;
  excerpt: { start: string; gap: string | undefined; end: string; open: boolean } | undefined;
  /** Where a file that is not shown can be read. */
  href: string | undefined;
  says: string;
  /** That the code has changed since. */
  warning: string | undefined;
  extras: readonly Extra[];
}
