// The section "Review": the receipts as a timeline, each with its findings.
import { eventsOf, lastEvent } from "../../model/log.js";
import { groupBy } from "../../model/plain-data.js";
import type { Closeout, Receipt } from "../../model/records.js";
import type { Task } from "../../model/task.js";
import { reasonOf, type TrackedFinding, trackFindings } from "../../validate/findings.js";
import { badge, type Tone } from "../badges.js";
import type { Html } from "../views/parts.js";
import type { CloseoutView, FindingView, ReceiptView, ReviewView } from "../views/task.js";
import { withValues } from "./extras.js";
import type { Judgement } from "./judgement.js";

/** Such as "Attempt 1" or "Review 2". */
export function receiptName({ role, number, file }: Receipt): string {
  if (!role) return file;
  const noun = role === "qa" ? "Review" : "Attempt";
  return number ? `${noun} ${number}` : noun;
}

function toneOf({ outcome, blocking }: TrackedFinding): Tone {
  if (outcome === "accepted-risk") return "warn";
  return outcome === "open" && blocking ? "bad" : "plain";
}

/** Only the site has a page for another task. */
type HrefOfTask = (id: string) => string | undefined;

function findingView(finding: TrackedFinding, hrefOfTask?: HrefOfTask): FindingView {
  const { outcome, blocking, disposition, resolution, targetTask } = finding;
  const isOpen = outcome === "open";
  const why = reasonOf(finding);
  const blockingTone = isOpen ? "bad" : "plain";
  return {
    id: finding.id,
    anchor: finding.anchor,
    tone: toneOf(finding),
    outcomeBadge: isOpen && !blocking ? badge(outcome, "plain") : badge(outcome),
    blockingBadge: blocking ? badge("blocking", blockingTone) : "",
    type: finding.type ?? "finding",
    severity: finding.severity,
    locations: finding.locations,
    summary: finding.summary,
    why,
    owner: finding.owner,
    movedTo: targetTask ? { title: targetTask, href: hrefOfTask?.(targetTask) } : undefined,
    replacedBy: disposition?.supersededBy,
    resolution: resolution === why ? undefined : resolution,
    evidence: finding.evidence,
    extras: finding.extras,
  };
}

function validityBadge({ validity }: Receipt): Html {
  if (validity === "valid") return "";
  return badge(
    validity,
    "warn",
    validity === "draft" ? "Draft: counts for nothing" : "Not schema-valid: passes no gate",
  );
}

export function isOutdated({ validity, hash }: Receipt, verdict: Judgement | undefined): boolean {
  if (!verdict || verdict.kind === "history") return false;
  return validity === "valid" && !verdict.current.includes(hash);
}

function receiptViews(task: Task, verdict?: Judgement, hrefOfTask?: HrefOfTask): ReceiptView[] {
  const loggedAt = new Map(eventsOf(task.log, "receipt").map(({ sha256, at }) => [sha256, at]));
  const byReceipt = groupBy(trackFindings(task), ({ receipt }) => receipt);
  return task.receipts.map((receipt) => {
    const known = withValues([
      ["Family", receipt.family],
      ["Base", receipt.base],
      ["Head", receipt.head],
      ["Evidence", receipt.evidence.join(", ")],
    ]);
    return {
      name: receiptName(receipt),
      statusBadge: receipt.status ? badge(receipt.status) : badge("unknown", "plain", "No decision"),
      validityBadge: validityBadge(receipt),
      tool: receipt.tool ?? "an unknown tool",
      model: receipt.model === "unknown" ? undefined : receipt.model,
      at: loggedAt.get(receipt.hash),
      file: receipt.file,
      isOutdated: isOutdated(receipt, verdict),
      outcome: receipt.outcome,
      findings: byReceipt.get(receipt)?.map((finding) => findingView(finding, hrefOfTask)) ?? [],
      notes: receipt.notes,
      knowledge: receipt.knowledge,
      extras: [...known, ...receipt.extras],
    };
  });
}

function closeoutView(closeout: Closeout): CloseoutView {
  return {
    isValid: closeout.valid,
    by: closeout.closedBy ?? "unknown",
    at: closeout.closedAt,
    dispositions: closeout.dispositions.length,
    extras: [
      ["Accepted receipt", closeout.acceptedReceipt ?? ""],
      ["Receipts", closeout.receipts.join(", ")],
      ...closeout.extras,
    ],
  };
}

export function reviewView(task: Task, verdict?: Judgement, hrefOfTask?: HrefOfTask): ReviewView {
  const findings = trackFindings(task);
  const approval = lastEvent(task.log, "approved");
  return {
    acceptedRisks: findings
      .filter(({ outcome }) => outcome === "accepted-risk")
      .map(({ anchor, summary, owner }) => ({ anchor, summary, owner: owner ?? "unknown" })),
    receipts: receiptViews(task, verdict, hrefOfTask),
    closeout: task.closeout && closeoutView(task.closeout),
    approval: approval && {
      by: approval.by,
      at: approval.at,
      isSigned: Boolean(approval.signature),
      waivesIndependence: Boolean(approval.waivesIndependence),
    },
  };
}
