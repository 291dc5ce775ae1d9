// A task's effective risk: the highest of its contract's, the project's minimum, the safety floor and earlier work's.
import type { Change } from "../../model/change.js";
import { workAt } from "../../model/log.js";
import type { Policy, Requirement } from "../../model/policy.js";
import { higherRisk, type Risk, type Task } from "../../model/task.js";
import { listSome } from "../../model/wording.js";
import type { EarlierWork } from "./earlier-work.js";
import type { BranchFacts } from "./facts.js";
import { boundlessTarget, flooredPaths } from "./safety-floor.js";
import { type Terms, WIDENS } from "./terms.js";

interface RiskReason {
  readonly risk: Risk;
  readonly reason: string;
}

function statedRisks({ contract }: Terms, { minimumRisk }: Policy): RiskReason[] {
  const stated: RiskReason = contract.risk
    ? { risk: contract.risk, reason: `the contract says ${contract.risk}` }
    : { risk: "high", reason: "the contract states no risk" };
  if (minimumRisk === "low") return [stated];
  return [stated, { risk: minimumRisk, reason: `the project's minimum is ${minimumRisk}` }];
}

function floorRisks({ contract, source, amendments }: Terms, paths: readonly string[], policy: Policy): RiskReason[] {
  const covered: string[] = [];
  const floored = flooredPaths(paths, policy.floor);
  if (floored.length > 0) covered.push(listSome(floored, 3));
  const writtenHere = source === "branch" || amendments.some(({ loosens }) => loosens.includes(WIDENS));
  const boundless = writtenHere && boundlessTarget(contract.targets);
  if (boundless) covered.push(`a contract that was written on the branch and targets every folder (${boundless})`);
  return covered.map((what) => ({ risk: "medium", reason: `the safety floor covers ${what}` }));
}

function highestRisk(reasons: readonly RiskReason[]): { risk: Risk; riskReasons: string[] } {
  const risk = reasons.map((one) => one.risk).reduce(higherRisk, "low");
  return { risk, riskReasons: reasons.filter((one) => one.risk === risk).map(({ reason }) => reason) };
}

function earlierRisk({ task, risk, paths, cancelled }: EarlierWork): RiskReason {
  const name = cancelled ? `the cancelled ${task.id}` : task.id;
  return { risk, reason: `${name}, of ${risk} risk, had ${listSome(paths, 3)} before` };
}

/** Where the work tree is not read, the log may know of a risk that nothing else here shows. */
function loggedRisks({ log }: Task, known: readonly RiskReason[]): RiskReason[] {
  const risk = workAt(log.events)?.risk;
  if (risk === undefined || known.some((one) => one.risk === risk)) return [];
  return [{ risk, reason: `its log says that the change is of ${risk} risk` }];
}

interface RiskFacts {
  readonly branch: BranchFacts;
  readonly task: Task;
  readonly terms: Terms;
  readonly changes: readonly Change[];
  readonly earlier: readonly EarlierWork[];
  readonly closedInVersion1: boolean;
}

interface Assessment {
  readonly risk: Risk;
  readonly riskReasons: readonly string[];
  readonly requirements: readonly Requirement[];
}

export function assessRisk({ branch, task, terms, changes, earlier, closedInVersion1 }: RiskFacts): Assessment {
  const { policy } = branch;
  const paths = changes.map(({ path }) => path);
  const stated = statedRisks(terms, policy);
  const wasReviewed = task.receipts.some(({ role }) => role === "qa");
  // The floor of version 1 covered less. A task that it did cover had to be reviewed, so one with no review was not.
  const floor = closedInVersion1 && !wasReviewed ? [] : floorRisks(terms, paths, policy);
  const inherited = earlier.filter(({ risk }) => risk !== "low").map(earlierRisk);
  const known = [...stated, ...floor, ...inherited];
  const logged = branch.compared ? [] : loggedRisks(task, known);
  const highest = highestRisk([...known, ...logged]);
  // What version 1's floor asked was met before the merge, and today's floor must ask no more.
  const heldTo = closedInVersion1 ? highestRisk(stated).risk : highest.risk;
  return { ...highest, requirements: policy.requires[heldTo] };
}
