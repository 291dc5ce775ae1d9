// Checks that the contract is valid, and that each change to it was logged as an amendment.
import { CONTRACT_FILE } from "../../model/task-folder.js";
import { count } from "../../model/wording.js";
import type { Case } from "../case/case.js";
import { loosenings } from "../case/terms.js";
import { fail, pass, type Result } from "../verdict.js";
import { firstFault } from "./wording.js";

/** The version that the amendments apply to. */
function describeOriginal({ terms, branch }: Case): string {
  return terms.source === "target" ? `the one on ${branch.target}` : "the one pinned at start";
}

function describeUnloggedEdit(facts: Case): string {
  const { task, terms } = facts;
  const expected = terms.amendments.length > 0 ? "its last amendment" : describeOriginal(facts);
  const ways = loosenings(terms.contract, task.contract);
  const how = ways.length > 0 ? `: it ${ways.join(", ")}` : "";
  return `${CONTRACT_FILE} differs from ${expected}, with no amendment logged${how}.`;
}

export function checkContract(facts: Case): Result {
  const { task, terms, branch, frozen } = facts;
  const amend = `ai task amend ${task.id} --reason TEXT`;
  const fault = firstFault(facts, "contract-invalid");
  if (fault) return fail("checked", `The contract is not valid. ${fault}`, "Fix it; `docs lint` lists its faults.");
  if (task.contract.hash !== terms.contract.hash)
    return fail("stale", describeUnloggedEdit(facts), `Restore ${CONTRACT_FILE}, or record the change: ${amend}`);
  const [loggedFault] = terms.faults;
  if (loggedFault && !frozen) {
    const detail = `The contract that the task is held to is not valid. ${loggedFault.message} ${loggedFault.fix}`;
    return fail("checked", detail, `Fix ${CONTRACT_FILE}, then: ${amend}`);
  }
  if (terms.overtaken) {
    const detail = `The contract has changed on ${branch.target} since it was amended here.`;
    return fail("stale", detail, `Bring in that change, then: ${amend}`);
  }
  const opening = terms.source === "target" ? "It is" : "It was written on the branch, and is";
  const amended = terms.amendments.length > 0 ? `, with ${count(terms.amendments.length, "amendment")}` : "";
  return pass("checked", `${opening} ${describeOriginal(facts)}${amended}.`);
}
