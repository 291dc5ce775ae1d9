// One task before the gate: its facts, and what the checks derive from them in common.
import type { Binding, Run } from "../../model/events.js";
import { closingOf, eventsOf, isInherited } from "../../model/log.js";
import type { Requirement } from "../../model/policy.js";
import type { Receipt } from "../../model/records.js";
import { checkTask } from "../../validate/task-checks.js";
import { earlierWork } from "./earlier-work.js";
import type { BranchFacts, TaskFacts } from "./facts.js";
import { fingerprintOf, sameCode } from "./identity.js";
import { kindOf } from "./kind.js";
import { assessRisk } from "./risk.js";
import { codeOf } from "./task-code.js";
import { taskCommands } from "./task-commands.js";
import { termsOf } from "./terms.js";

export type Case = ReturnType<typeof openCase>;

/** `liveRun` stands in for the recorded runs. */
export function openCase(branch: BranchFacts, facts: TaskFacts, liveRun?: Run) {
  const { task } = facts;
  const { log } = task;
  const kind = kindOf(facts, branch.adopting);
  const terms = termsOf(facts);
  const frozen = kind === "frozen" ? closingOf(log) : undefined;
  /** The gate then asked less, and a merged task keeps the verdict of its day. */
  const closedInVersion1 = frozen?.version === 1;
  const code = codeOf(branch, facts, terms.contract);
  const { changes, binding } = code;
  const earlier = frozen ? [] : earlierWork(branch, changes, { task, diff: binding.diff });
  const { risk, riskReasons, requirements } = assessRisk({ branch, task, terms, changes, earlier, closedInVersion1 });

  // Records from before this point belong to an earlier attempt.
  const attemptStart = log.events.findLast(({ type }) => type === "started" || type === "retried")?.sequence ?? 0;
  const loggedReceipts = new Map(eventsOf(log, "receipt").map((event) => [event.sha256, event]));

  /** Why a review or approval no longer holds, if it does not. */
  function staleness(event: Binding & { readonly sequence: number }): string | undefined {
    const changed = [!sameCode(event, binding) && "code", event.contract !== binding.contract && "contract"].filter(
      Boolean,
    );
    if (changed.length > 0)
      return `the ${changed.join(" and the ")} ${changed.length > 1 ? "have" : "has"} changed since`;
    return event.sequence < attemptStart ? "it belongs to an earlier attempt" : undefined;
  }

  function receiptStaleness(receipt: Receipt): string | undefined {
    const event = loggedReceipts.get(receipt.hash);
    if (event?.diff) return staleness(event);
    const matches = receipt.fingerprint === fingerprintOf(binding) || facts.matchingHeads.has(receipt.head ?? "");
    return matches ? undefined : "neither its diff_fingerprint nor its head_commit is this code and contract";
  }

  /** The receipt that stands for a role. One from before the log stands only if it still fits, or objects. */
  function latest(role: Receipt["role"]): Receipt | undefined {
    const stands = (receipt: Receipt): boolean =>
      !isInherited(log, receipt.hash) || !receiptStaleness(receipt) || /^(?:revise|reject)$/.test(receipt.status ?? "");
    return task.receipts.findLast(
      (receipt) => receipt.role === role && receipt.validity === "valid" && stands(receipt),
    );
  }

  return {
    ...facts,
    ...code,
    ...taskCommands(branch, task, terms.contract, code),
    risk,
    riskReasons,
    branch,
    kind,
    frozen,
    closedInVersion1,
    terms,
    earlier,
    attemptStart,
    loggedReceipts,
    liveRun,
    diagnostics: checkTask(task, facts.evidenceFiles),
    needs: (requirement: Requirement): boolean => requirements.includes(requirement),
    staleness,
    receiptStaleness,
    latest,
  };
}
