// Checks that every sensor which should run is known. Their commands are part of the run.
import type { Change } from "../../model/change.js";
import { isPolicyPath } from "../../model/policy.js";
import type { Contract } from "../../model/task.js";
import { listSome, suggest } from "../../model/wording.js";
import type { Case } from "../case/case.js";
import type { BranchFacts } from "../case/facts.js";
import { fail, pass, type Result } from "../verdict.js";
import { decidingRun } from "./run.js";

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

/** A change to policy needs an approval, and may be the very one that mends it. */
export function checkPolicy({ policy, target }: BranchFacts, changes: readonly Change[]): Result | undefined {
  const [fault] = policy.faults;
  if (!fault || changes.some(({ path }) => isPolicyPath(policy, path))) return undefined;
  return fail("checked", `The policy on ${target} cannot be read whole. ${fault}`, "Mend it under a task of its own.");
}

export function checkSensors(facts: Case): Result | undefined {
  const { branch, terms, changes, frozen } = facts;
  const { sensors } = facts.checks;
  const unreadable = !frozen && checkPolicy(branch, changes);
  if (unreadable) return unreadable;
  const unknown = !frozen && unknownSensor(terms.contract, branch);
  if (unknown) return fail("checked", unknown.message, unknown.fix);
  if (sensors.length === 0) return undefined;
  const run = decidingRun(facts);
  const failed = new Set(
    run && facts.isThisTree(run) ? run.commands.flatMap(({ command, exit }) => (exit === 0 ? [] : command)) : [],
  );
  const warned = sensors
    .filter(({ severity, command }) => severity === "advisory" && failed.has(command))
    .map(({ id }) => id);
  const advice = warned.length > 0 ? ` Advisory, and failing: ${listSome(warned)}.` : "";
  return pass("checked", `The change sets off ${listSome(sensors.map(({ id }) => id))}.${advice}`);
}
