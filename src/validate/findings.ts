// A task's findings, each with what became of it.
import { findingAnchors } from "../model/anchors.js";
import { rememberFor } from "../model/plain-data.js";
import type { Disposition, Finding, Receipt } from "../model/records.js";
import type { Task } from "../model/task.js";

export interface TrackedFinding extends Finding {
  readonly receipt: Receipt;
  /** Its place in the task's page or report. */
  readonly anchor: string;
  /** `open`, or a disposition. What the closeout says counts before what the receipt says. */
  readonly outcome: string;
  readonly disposition?: Disposition;
}

function track({ receipts, closeout }: Pick<Task, "receipts" | "closeout">): readonly TrackedFinding[] {
  const dispositions = new Map(closeout?.dispositions.map((item) => [item.finding, item]));
  const anchorOf = findingAnchors(receipts);
  return receipts.flatMap((receipt) =>
    receipt.findings.map((finding) => {
      const disposition = dispositions.get(finding.id);
      return {
        ...finding,
        receipt,
        anchor: anchorOf(finding.id),
        disposition,
        outcome: disposition?.disposition ?? finding.state ?? "open",
        owner: disposition?.owner ?? finding.owner,
        targetTask: (disposition ?? finding).targetTask,
      };
    }),
  );
}

export const trackFindings = rememberFor(track);

/** Why it ended as it did. The closeout's words count before the receipt's. */
export function reasonOf({
  disposition,
  resolution,
}: Pick<TrackedFinding, "disposition" | "resolution">): string | undefined {
  return disposition?.rationale ?? resolution;
}

export function receiverOf({ outcome, targetTask }: TrackedFinding): string | undefined {
  return outcome === "transferred" ? targetTask : undefined;
}

/** The findings that a closeout must still be told about. */
export function undisposedFindings(task: Pick<Task, "receipts" | "closeout">): TrackedFinding[] {
  return trackFindings(task).filter(({ outcome, receipt }) => outcome === "open" && receipt.validity === "valid");
}
