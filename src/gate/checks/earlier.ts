// What a task owes for taking over files from other tasks on its branch.
import { unique } from "../../model/plain-data.js";
import { skipReason } from "../../model/skipped-commands.js";
import { listSome } from "../../model/wording.js";
import { readScope } from "../../validate/scope.js";
import type { Case } from "../case/case.js";
import type { EarlierWork } from "../case/earlier-work.js";
import { pass, type Result } from "../verdict.js";
import { inCode } from "./wording.js";

/** The terms of a cancelled task that this one lacks. Dropping them needs the same approval as amending them would. */
function droppedTerms({ task, paths, unmetContracts }: EarlierWork, { commands, terms }: Case): string[] {
  const named = unique(unmetContracts.flatMap((contract) => contract.commands));
  const dropped = named.filter((command) => !commands.includes(command) && !skipReason(command));
  const sensors = unique(unmetContracts.flatMap((contract) => contract.sensors));
  const unnamed = sensors.filter((id) => !terms.contract.sensors.includes(id));
  const checks = [...dropped.map(inCode), ...unnamed.map((id) => `the sensor ${id}`)];
  const scopes = unmetContracts.map(readScope);
  const forbidden = paths.filter((path) => scopes.some((scope) => scope.permission(path) === "forbidden"));
  const reasons: string[] = [];
  if (checks.length > 0)
    reasons.push(
      `the cancelled ${task.id} had to pass ${listSome(checks)} for these files, and this contract does not name that`,
    );
  if (forbidden.length > 0) reasons.push(`the cancelled ${task.id} forbade ${listSome(forbidden)}`);
  return reasons;
}

/** Why earlier work makes a person's approval necessary. */
export function earlierApprovalReasons(facts: Case): string[] {
  return facts.earlier.flatMap((work) => {
    const reasons = droppedTerms(work, facts);
    if (work.rejectedAsIs) reasons.unshift(`a review of ${work.task.id} rejected this same code`);
    return reasons;
  });
}

export function describeEarlierWork({ task, cancelled, risk, paths, objection }: EarlierWork): string {
  const notes = [cancelled && "cancelled", `${risk} risk`, objection && `its last review says ${objection}`];
  return `${task.id} (${notes.filter(Boolean).join(", ")}) had ${listSome(paths, 3)}`;
}

/** It only names them: the checks on risk, review and approval ask for what follows. */
export function checkEarlierWork({ earlier }: Case): Result | undefined {
  if (earlier.length === 0) return undefined;
  return pass("checked", `Before this task, ${listSome(earlier.map(describeEarlierWork))}.`);
}
