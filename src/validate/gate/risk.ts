// A task's effective risk: the highest of its contract's, the project's minimum, the safety floor and earlier work's.
import type { Policy } from "../../model/policy.js";
import { higherRisk, type Risk } from "../../model/task.js";
import { listSome } from "../../model/wording.js";
import { boundlessTarget, flooredPaths } from "./safety-floor.js";
import { type Terms, WIDENS } from "./terms.js";

export interface RiskReason {
  readonly risk: Risk;
  readonly reason: string;
}

export function statedRisks({ contract }: Terms, { minimumRisk }: Policy): RiskReason[] {
  const stated: RiskReason = contract.risk
    ? { risk: contract.risk, reason: `the contract says ${contract.risk}` }
    : { risk: "high", reason: "the contract states no risk" };
  return minimumRisk === "low"
    ? [stated]
    : [stated, { risk: minimumRisk, reason: `the project's minimum is ${minimumRisk}` }];
}

export function floorRisks(
  { contract, source, amendments }: Terms,
  paths: readonly string[],
  policy: Policy,
): RiskReason[] {
  const covered: string[] = [];
  const floored = flooredPaths(paths, policy.floor);
  if (floored.length > 0) covered.push(listSome(floored, 3));
  const writtenHere = source === "branch" || amendments.some(({ loosens }) => loosens.includes(WIDENS));
  const boundless = writtenHere && boundlessTarget(contract.targets);
  if (boundless) covered.push(`a contract that was written on the branch and targets every folder (${boundless})`);
  return covered.map((what) => ({ risk: "medium", reason: `the safety floor covers ${what}` }));
}

export function highestRisk(reasons: readonly RiskReason[]): { risk: Risk; riskReasons: string[] } {
  const risk = reasons.map((one) => one.risk).reduce(higherRisk, "low");
  return { risk, riskReasons: reasons.filter((one) => one.risk === risk).map(({ reason }) => reason) };
}
