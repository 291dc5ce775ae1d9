// Checks that every sensor which should run is known. Their commands are part of the run.
import type { Change } from "../../model/change.js";
import { isPolicyPath } from "../../model/policy.js";
import type { Contract } from "../../model/task.js";
import { listSome, suggest } from "../../model/wording.js";
import type { Case } from "../case/case.js";
import { decidingRun } from "../case/deciding-run.js";
import type { BranchFacts } from "../case/facts.js";
import { fail, pass, type Result } from "../verdict.js";

/** The first sensor that the contract names and the target does not have. A branch's own sensors do not count. */
export function unknownSensor(
  { sensors }: Pick<Contract, "sensors">,
  { policy, target }: Pick<BranchFacts, "policy" | "target">,
): { id: string; message: string; fix: string } | undefined {
  const known = policy.sensors.map(({ id }) => id);
  const id = sensors.find((named) => !known.includes(named));
  if (id === undefined) return undefined;
  return {
    id,
    message: `The contract names the sensor "${id}", which ${target} does not have.`,
    fix: suggest(id, known, `Bring the sensor into ${target} first, or take it out of the contract.`),
  };
}

/** A change to policy needs an approval, and may be the very one that fixes it. */
export function checkPolicy({ policy, target }: BranchFacts, changes: readonly Change[]): Result | undefined {
  const [fault] = policy.faults;
  if (!fault || changes.some(({ path }) => isPolicyPath(policy, path))) return undefined;
  return fail("checked", `The policy on ${target} cannot be read whole. ${fault}`, "Fix it under a task of its own.");
}

function failingAdvisorySensors(facts: Case): string[] {
  const run = decidingRun(facts);
  if (!run || !facts.isThisTree(run)) return [];
  const failed = new Set(run.commands.filter(({ exit }) => exit !== 0).map(({ command }) => command));
  const advisory = facts.projectChecks.sensors.filter(({ severity }) => severity === "advisory");
  return advisory.filter(({ command }) => failed.has(command)).map(({ id }) => id);
}

export function checkSensors(facts: Case): Result | undefined {
  const { branch, terms, changes, frozen } = facts;
  if (!frozen) {
    const unreadablePolicy = checkPolicy(branch, changes);
    if (unreadablePolicy) return unreadablePolicy;
    const unknown = unknownSensor(terms.contract, branch);
    if (unknown) return fail("checked", unknown.message, unknown.fix);
  }
  const fired = facts.projectChecks.sensors.map(({ id }) => id);
  if (fired.length === 0) return undefined;
  const failing = failingAdvisorySensors(facts);
  const warning = failing.length > 0 ? ` Advisory, and failing: ${listSome(failing)}.` : "";
  return pass("checked", `The change sets off ${listSome(fired)}.${warning}`);
}
