// Checks that a person has approved, wherever one must.
import type { EventOf } from "../../model/events.js";
import { eventsOf, lastEvent } from "../../model/log.js";
import { isPolicyPath, SIGNERS_FILE } from "../../model/policy.js";
import { listSome } from "../../model/wording.js";
import { alteredTests } from "../case/altered-tests.js";
import type { Case } from "../case/case.js";
import { fingerprintOf } from "../case/identity.js";
import { fail, pass, type Result } from "../verdict.js";
import { earlierApprovalReasons } from "./earlier.js";

/** The place in the log of the last rejection of this very code; past its end if that is not logged yet. */
function rejectedAt({ task, binding, loggedReceipts, matchingHeads }: Case): number | undefined {
  const places = task.receipts
    .filter(({ status, validity }) => status === "reject" && validity === "valid")
    .flatMap(({ hash, fingerprint, head }) => {
      const event = loggedReceipts.get(hash);
      if (event?.diff) return event.diff === binding.diff ? event.sequence : [];
      return fingerprint === fingerprintOf(binding) || matchingHeads.has(head ?? "")
        ? (event?.sequence ?? Number.POSITIVE_INFINITY)
        : [];
    });
  return places.length > 0 ? Math.max(...places) : undefined;
}

export function approvalReasons(facts: Case): string[] {
  const policyFiles = facts.branch.adopting
    ? []
    : facts.changes.map(({ path }) => path).filter((path) => isPolicyPath(facts.branch.policy, path));
  const loosened = [...new Set(facts.terms.amendments.flatMap(({ loosens }) => loosens))];
  return [
    facts.needs("explicit_merge_approval") && `the risk is ${facts.risk}`,
    policyFiles.length > 0 && `the change alters policy (${listSome(policyFiles)})`,
    loosened.length > 0 && `an amendment ${loosened.join(", ")}`,
    ...alteredTests(facts.branch, facts.changes).map((alteration) => `the change ${alteration}`),
    ...earlierApprovalReasons(facts),
    rejectedAt(facts) !== undefined && facts.latest("qa")?.status === "accept" && "a review rejected this same code",
  ].filter((reason) => reason !== false);
}

function fault(facts: Case, approval: EventOf<"approved">): string | undefined {
  if (facts.branch.signers !== undefined && !facts.signedBy.has(approval.hash)) {
    return approval.signature
      ? `its signature is not by a key in the target's ${SIGNERS_FILE}, for this task, contract and diff`
      : `it is unsigned, and the policy has ${SIGNERS_FILE}`;
  }
  return (
    facts.staleness(approval) ??
    (approval.sequence < (rejectedAt(facts) ?? 0) ? "a review has rejected the code since" : undefined)
  );
}

export function validApproval(facts: Case): (EventOf<"approved"> & { name: string; signed: boolean }) | undefined {
  const approval = lastEvent(facts.task.log, "approved");
  if (!approval || fault(facts, approval)) return undefined;
  const signer = facts.signedBy.get(approval.hash);
  return { ...approval, name: signer ?? approval.by, signed: signer !== undefined };
}

export function checkApproval(facts: Case): Result | undefined {
  const { task, branch } = facts;
  const fix = `A person runs: ai approve ${task.id}${branch.signers === undefined ? "" : " --key FILE"}`;
  const reasons = approvalReasons(facts);
  const last = eventsOf(task.log, "approved").at(-1);
  if (!last)
    return reasons.length > 0
      ? fail("missing", `A person must approve, because ${reasons.join(", and ")}.`, fix)
      : undefined;
  const valid = validApproval(facts);
  if (!valid) return fail("stale", `The approval by ${last.by} does not count: ${fault(facts, last)}.`, fix);
  return valid.signed
    ? pass("checked", `Signed by ${valid.name} for this code and contract.`)
    : pass("claimed", `Given by ${valid.name} at a terminal, unsigned.`);
}
