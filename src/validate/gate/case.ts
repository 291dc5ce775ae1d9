// One task before the gate: its facts, and what the checks derive from them in common.
import { unique } from "../../model/collections.js";
import type { Binding, EventOf, Run } from "../../model/events.js";
import { closingOf, eventsOf, isInherited, lastEvent, workAt } from "../../model/log.js";
import type { Requirement } from "../../model/policy.js";
import type { Receipt } from "../../model/records.js";
import { skipReason } from "../../model/skipped-commands.js";
import type { Task } from "../../model/task.js";
import { listSome } from "../../model/wording.js";
import { checkTask } from "../task-checks.js";
import { type EarlierWork, earlierWork } from "./earlier-work.js";
import type { BranchFacts, TaskFacts, TaskHistory } from "./facts.js";
import { fingerprintOf, sameCode } from "./identity.js";
import { needsVerdict } from "./ownership.js";
import { type ProjectChecks, projectChecks } from "./project-checks.js";
import { floorRisks, highestRisk, type RiskReason, statedRisks } from "./risk.js";
import { kindOf } from "./standing.js";
import { codeOf } from "./task-code.js";
import { type Terms, termsOf } from "./terms.js";

export type Case = ReturnType<typeof openCase>;

/** A task's edits void the runs of the tasks that finished before it on the branch, so its own run stands in for theirs. */
function finishedBefore(branch: BranchFacts, { state }: Task): TaskHistory[] {
  if (state !== "active") return [];
  return branch.tasks.filter((history) => closingOf(history.task.log) && needsVerdict(history, branch));
}

/** Where the work tree is not read, the packages' commands are known from the run. */
function checksOf(branch: BranchFacts, paths: readonly string[], terms: Terms, run?: EventOf<"run">): ProjectChecks {
  const checks = projectChecks(branch, paths, terms.contract);
  if (branch.compared || !run) return checks;
  const packageCommands = run.checks ?? [];
  const commands = unique([...checks.commands, ...packageCommands]);
  return { sensors: checks.sensors, verification: run.verification, packageCommands, commands };
}

const earlierRisk = ({ task, risk, paths, cancelled }: EarlierWork): RiskReason => ({
  risk,
  reason: `${cancelled ? "the cancelled " : ""}${task.id}, of ${risk} risk, had ${listSome(paths, 3)} before`,
});

/** `liveRun` stands in for the recorded runs. */
export function openCase(branch: BranchFacts, facts: TaskFacts, liveRun?: Run) {
  const { task } = facts;
  const { log } = task;
  const { policy } = branch;
  const kind = kindOf(facts, branch.adopting);
  const terms = termsOf(facts);
  const frozen = kind === "frozen" ? closingOf(log) : undefined;
  /** The gate then asked less, and a merged task keeps the verdict of its day. */
  const closedInVersion1 = frozen?.version === 1;
  const code = codeOf(branch, facts, terms.contract);
  const { changes, binding } = code;
  const earlier = frozen ? [] : earlierWork(branch, changes, { task, diff: binding.diff });
  const runs = eventsOf(log, "run");
  const covered = finishedBefore(branch, task);
  const coveredFiles = covered.flatMap((history) => closingOf(history.task.log)?.files ?? []);
  const borrowedCommands = new Map<string, string>();
  for (const history of covered)
    for (const command of termsOf(history).contract.commands)
      if (!skipReason(command) && !terms.contract.commands.includes(command))
        borrowedCommands.set(command, history.task.id);
  const testedPaths = unique([...changes, ...code.exempt, ...coveredFiles].map(({ path }) => path));
  const checks = checksOf(branch, testedPaths, terms, runs.findLast(code.isThisTree) ?? lastEvent(log, "run"));

  function riskReasons(): RiskReason[] {
    const paths = changes.map(({ path }) => path);
    const wasReviewed = task.receipts.some(({ role }) => role === "qa");
    // The floor has grown. A task that it covered in version 1 had to be reviewed.
    const floor = closedInVersion1 && !wasReviewed ? [] : floorRisks(terms, paths, policy);
    const inherited = earlier.filter(({ risk }) => risk !== "low").map(earlierRisk);
    const reasons = [...statedRisks(terms, policy), ...floor, ...inherited];
    const logged = branch.compared ? undefined : workAt(log.events)?.risk;
    const isKnown = logged === undefined || reasons.some(({ risk }) => risk === logged);
    return isKnown
      ? reasons
      : [...reasons, { risk: logged, reason: `its log says that the change is of ${logged} risk` }];
  }
  const assessed = highestRisk(riskReasons());
  // What version 1's floor asked was met before the merge, and today's floor must ask no more.
  const requirements = policy.requires[closedInVersion1 ? highestRisk(statedRisks(terms, policy)).risk : assessed.risk];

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
      (receipt) => receipt.role === role && receipt.standing === "valid" && stands(receipt),
    );
  }

  return {
    ...facts,
    ...code,
    ...assessed,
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
    checks,
    /** The commands that it runs for earlier tasks, each with its task. */
    borrowedCommands,
    commands: unique([...checks.commands, ...terms.contract.commands, ...borrowedCommands.keys()]),
    needs: (requirement: Requirement): boolean => requirements.includes(requirement),
    staleness,
    receiptStaleness,
    latest,
  };
}
