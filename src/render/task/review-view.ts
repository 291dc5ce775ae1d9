// The receipts as a timeline, each with its findings.

import { findingAnchor } from "../../model/anchors.js";
import { groupBy } from "../../model/collections.js";
import { eventsOf, lastEvent } from "../../model/log.js";
import type { Receipt } from "../../model/records.js";
import type { Task } from "../../model/task.js";
import { trackFindings } from "../../validate/findings.js";
import type { Judgement } from "./judgement.js";

export function receiptName({ role, number, file }: Receipt): string {
  return role ? `${role === "qa" ? "Review" : "Attempt"}${number ? ` ${number}` : ""}` : file;
}

export function reviewView(task: Task, verdict?: Judgement) {
  const findings = trackFindings(task).map((finding) => ({ ...finding, anchor: findingAnchor(finding.id) }));
  const loggedAt = new Map(eventsOf(task.log, "receipt").map(({ sha256, at }) => [sha256, at]));
  const byReceipt = groupBy(findings, ({ receipt }) => receipt);
  return {
    steps: task.receipts.map((receipt) => ({
      ...receipt,
      name: receiptName(receipt),
      at: loggedAt.get(receipt.hash),
      outdated:
        verdict !== undefined &&
        verdict.kind !== "history" &&
        receipt.validity === "valid" &&
        !verdict.current.includes(receipt.hash),
      findings: byReceipt.get(receipt) ?? [],
    })),
    acceptedRisks: findings.filter(({ outcome }) => outcome === "accepted-risk"),
    findings,
    closeout: task.closeout,
    approval: lastEvent(task.log, "approved"),
  };
}
