// The gate for a whole branch: what is asked of it beside its tasks' own verdicts.
import type { Change } from "../model/change.js";
import type { Run } from "../model/events.js";
import { isDocument } from "../model/paths.js";
import { isPolicyPath } from "../model/policy.js";
import { cannotFail, skipReason } from "../model/skipped-commands.js";
import { count, listSome } from "../model/wording.js";
import { alteredTests } from "./case/altered-tests.js";
import type { BranchFacts } from "./case/facts.js";
import { runTest } from "./case/identity.js";
import { abandonedWork, claimChanges, exemption, needsVerdict } from "./case/ownership.js";
import { type ProjectChecks, projectChecks } from "./case/project-checks.js";
import { checkSubmodules } from "./checks/dependencies.js";
import { describeEarlierWork } from "./checks/earlier.js";
import { checkOtherRecords, checkQueuedContracts } from "./checks/queue.js";
import { checkCommands, checkSkipped, staleRun } from "./checks/run.js";
import { checkPolicy } from "./checks/sensors.js";
import { type BranchCheck, type BranchVerdict, fail, pass, type Result, type Verdict } from "./verdict.js";

const UNDER_A_TASK = "Make it under a task: ai task new";

const hasTasks = (facts: BranchFacts): boolean => facts.tasks.some((history) => needsVerdict(history, facts));

/** Refuses the changes with no task that no setting can let through. */
function checkNeverUntasked(facts: BranchFacts, strays: readonly Change[]): Result | undefined {
  const [abandoned] = abandonedWork(facts, strays);
  if (abandoned) {
    const detail = `${describeEarlierWork(abandoned)}, and no task accounts for that change now.`;
    return fail("checked", detail, "Undo those changes, or make them under a task: ai task new");
  }
  const alterations = alteredTests(facts, strays);
  if (alterations.length > 0)
    return fail("checked", `The branch ${listSome(alterations)}. That needs a task and an approval.`, UNDER_A_TASK);
  const policyFiles = strays.map(({ path }) => path).filter((path) => isPolicyPath(facts.policy, path));
  if (policyFiles.length === 0) return undefined;
  return fail("checked", `A change to policy needs a task and an approval: ${listSome(policyFiles)}.`, UNDER_A_TASK);
}

function checkAccounted(facts: BranchFacts): Result {
  const isExempt = exemption(facts);
  const strays = claimChanges(facts)
    .filter(({ change, owners, leftBy }) => owners.length === 0 && (leftBy || !isExempt(change)))
    .map(({ change }) => change);
  if (strays.length === 0) return pass("checked", "Every changed file belongs to a task, or needs none.");
  const refusal = checkNeverUntasked(facts, strays);
  if (refusal) return refusal;
  if (facts.policy.allowUntasked && !hasTasks(facts))
    return pass("checked", `${count(strays.length, "file")} changed with no task, which gate.allow_untasked permits.`);
  const paths = strays.map(({ path }) => path);
  const fix =
    "Make them under a task. Or, in the target's policy, list them under gate.unaccounted_paths, or set gate.allow_untasked for branches with no task.";
  return fail("checked", `No task on this branch accounts for ${listSome(paths, 10)}.`, fix);
}

/** What must be run for a branch that changes code with no task. With a task, that task's run covers such files. */
export function untaskedChecks(facts: BranchFacts): ProjectChecks | undefined {
  const paths = facts.changes.map(({ path }) => path);
  return hasTasks(facts) || paths.every(isDocument) ? undefined : projectChecks(facts, paths);
}

function checkUntaskedRun(facts: BranchFacts, required: readonly string[], liveRun?: Run): Result | undefined {
  if (required.length === 0) return undefined;
  const rerun = `ai merge --base ${facts.target} --run`;
  const run = liveRun ?? facts.untaskedRun;
  if (!run)
    return fail(
      "missing",
      "The branch changes code, and the project's checks have not been run on it in this checkout.",
      rerun,
    );
  if (!runTest(facts.tree)(run)) return staleRun(run, rerun);
  return checkCommands(run, required, liveRun ? "checked" : "recorded", rerun);
}

/** `liveRun` is a run of `untaskedChecks` that was made just now. */
export function judgeWholeBranch(facts: BranchFacts, verdicts: readonly Verdict[], liveRun?: Run): BranchVerdict {
  const untasked = untaskedChecks(facts);
  const commands = [...(untasked?.commands ?? [])];
  const required = commands.filter((command) => !skipReason(command));
  const results: Record<BranchCheck["id"], Result | undefined> = {
    records: checkOtherRecords(facts) ?? pass("checked", "No earlier record has been changed or removed."),
    queue: checkQueuedContracts(facts),
    changes: checkSubmodules(facts.changes) ?? checkAccounted(facts),
    run: (untasked && checkPolicy(facts, facts.changes)) ?? checkUntaskedRun(facts, required, liveRun),
    skipped: checkSkipped({ commands }),
  };
  const checks = Object.entries(results).flatMap(([id, result]) =>
    result ? { id: id as BranchCheck["id"], ...result } : [],
  );
  const merged = [...facts.changes.map(({ path }) => path), ...facts.bookkeeping];
  return {
    ready: verdicts.every(({ ready }) => ready) && checks.every(({ passed }) => passed),
    checks,
    tested: (results.run?.passed === true && !required.every(cannotFail)) || verdicts.some(({ tested }) => tested),
    skipped: [...new Set([...commands.filter(skipReason), ...verdicts.flatMap(({ skipped }) => skipped)])],
    committed: !merged.some((path) => facts.uncommitted.has(path)),
  };
}
