// Checks on the work against its contract: terms, dependencies, scope and research.
import { type Change, EDITED_SUBMODULE } from "../../model/change.js";
import { groupBy } from "../../model/collections.js";
import { READ_ONLY } from "../../model/task.js";
import { CONTRACT_FILE, RESEARCH_FILE } from "../../model/task-folder.js";
import { count, listSome } from "../../model/wording.js";
import { isProductCode } from "../../validate/code/affected.js";
import type { Case } from "../case/case.js";
import type { Dependency } from "../case/facts.js";
import { loosenings } from "../case/terms.js";
import { fail, type JudgedChange, pass, type Result } from "../verdict.js";
import { firstFault } from "./first-fault.js";

export const KEEP_RECORDS = "Add `!**/.ai/tasks/**` at the end of .gitignore.";

export function checkContract(facts: Case): Result {
  const { task, terms, branch } = facts;
  const amend = `ai task amend ${task.id} --reason TEXT`;
  const fault = firstFault(facts, "contract-invalid");
  if (fault) return fail("checked", `The contract is not valid. ${fault}`, "Mend it; `docs lint` lists its faults.");
  const held = terms.source === "target" ? `the one on ${branch.target}` : "the one pinned at start";
  if (task.contract.hash !== terms.contract.hash) {
    const how = loosenings(terms.contract, task.contract).join(", ");
    const detail = `${CONTRACT_FILE} differs from ${terms.amendments.length > 0 ? "its last amendment" : held}, with no amendment logged${how && `: it ${how}`}.`;
    return fail("stale", detail, `Restore ${CONTRACT_FILE}, or record the change: ${amend}`);
  }
  const [doubt] = facts.frozen ? [] : terms.faults;
  if (doubt)
    return fail(
      "checked",
      `The contract that the task is held to is not valid. ${doubt.message} ${doubt.fix}`,
      `Mend ${CONTRACT_FILE}, then: ${amend}`,
    );
  if (terms.overtaken)
    return fail(
      "stale",
      `The contract has changed on ${branch.target} since it was amended here.`,
      `Bring in that change, then: ${amend}`,
    );
  const amended = terms.amendments.length > 0 ? `, with ${count(terms.amendments.length, "amendment")}` : "";
  return pass(
    "checked",
    terms.source === "target" ? `It is ${held}${amended}.` : `It was written on the branch, and is ${held}${amended}.`,
  );
}

const UNFINISHED = {
  queue: "is queued",
  active: "is still active",
  cancelled: "was cancelled",
  unproven: "was moved to done without the gate",
};

export function unfinished(dependencies: readonly Dependency[]): string[] {
  return dependencies.flatMap(({ id, phase }) =>
    phase === "done" || phase === "archive" ? [] : `${id} ${phase ? UNFINISHED[phase] : "does not exist"}`,
  );
}

export function checkDependencies({ dependencies, frozen }: Case): Result | undefined {
  if (dependencies.length === 0 || frozen) return undefined;
  const waiting = unfinished(dependencies);
  return waiting.length > 0
    ? fail("checked", `${listSome(waiting)}.`, "Finish each with `ai task done`, and bring it into this branch.")
    : pass("checked", `${count(dependencies.length, "task is", "tasks are")} finished.`);
}

export function describeStrays(changes: readonly JudgedChange[]): string | undefined {
  const phrase = ({ permission, otherTask }: JudgedChange): string =>
    permission === "forbidden"
      ? "Forbidden"
      : permission === "outside"
        ? "Out of scope, and no task accounts for it"
        : `Changed after ${otherTask} was finished`;
  const groups = groupBy(
    changes.filter(({ permission }) => permission !== "allowed"),
    phrase,
  );
  return (
    [...groups]
      .map(
        ([label, group]) =>
          `${label}: ${listSome(
            group.map(({ path }) => path),
            10,
          )}.`,
      )
      .join(" ") || undefined
  );
}

/** Git stores only a submodule's commit, so a run could pass on edits there that no merge would bring. */
export function checkSubmodules(changes: readonly Change[]): Result | undefined {
  const edited = changes.filter(({ after }) => after.endsWith(EDITED_SUBMODULE)).map(({ path }) => path);
  if (edited.length === 0) return undefined;
  return fail(
    "checked",
    `There are changes inside ${listSome(edited)} that are not committed there, so git would not store them.`,
    "`git status` in that submodule lists them. Commit them there, undo them, or have git ignore them.",
  );
}

/** A merge would bring a later task's edits to this one's files, so those must have passed a gate too. */
function checkTakenOver({ changes, mergedWith }: Case): Result | undefined {
  const taken = changes.filter(({ otherTask }) => otherTask !== undefined && mergedWith.includes(otherTask));
  const later = taken[0]?.otherTask;
  if (!later) return undefined;
  const paths = taken.filter(({ otherTask }) => otherTask === later).map(({ path }) => path);
  return fail("stale", `${later} has changed ${listSome(paths)} since, and is not finished.`, `ai task done ${later}`);
}

export function checkScope(facts: Case): Result {
  const { changes, exempt, task, terms, frozen, branch } = facts;
  const label = frozen ? "recorded" : "checked";
  const strays = describeStrays(changes);
  const unsettled = checkSubmodules([...changes, ...exempt]) ?? (strays ? undefined : checkTakenOver(facts));
  if (unsettled) return unsettled;
  const isApart = terms.contract.verificationScope === "control-plane" && !frozen;
  const product = changes.flatMap(({ path }) => (isApart && isProductCode(branch.packages, path) ? path : []));
  if (!strays && product.length > 0)
    return fail(
      label,
      `Its verification_scope is control-plane, but it changes product code: ${listSome(product, 10)}.`,
      `Undo those changes, or set verification_scope: affected, then: ai task amend ${task.id} --reason TEXT`,
    );
  if (!strays)
    return pass(
      label,
      changes.length > 0
        ? `${count(changes.length, "changed file")}, all within the contract.`
        : "No file has changed.",
    );
  const finished = changes.find(({ permission }) => permission === "altered")?.otherTask;
  const other = finished
    ? `ai task reopen ${finished} --reason TEXT`
    : `ai task amend ${task.id} --target PATH --reason TEXT`;
  const readOnly = terms.contract.isolation === READ_ONLY ? "The task is read-only. " : "";
  const pulled =
    branch.onTarget && branch.base !== branch.head
      ? ` If they came from a pull, add --base origin/${branch.target}`
      : "";
  const onlyForbidden = changes.every(({ permission }) => permission === "allowed" || permission === "forbidden");
  return fail(
    label,
    readOnly + strays,
    `Undo those changes, in the index and HEAD too${onlyForbidden || readOnly ? "." : `, or: ${other}`}${pulled}`,
  );
}

export function checkResearch({ needs, researchDigest, task }: Case): Result | undefined {
  if (!needs("research_digest")) return undefined;
  return researchDigest
    ? pass("checked", `${RESEARCH_FILE} is there.`)
    : fail("missing", `There is no ${RESEARCH_FILE}, or it is not filled in.`, `Write ${task.path}/${RESEARCH_FILE}`);
}

export function checkStored({ ignoredRecords }: Case): Result | undefined {
  if (ignoredRecords.length === 0) return undefined;
  return fail("checked", `Git ignores ${listSome(ignoredRecords)}, so no other checkout would have it.`, KEEP_RECORDS);
}
