// `ai merge`: the gate, for one task or the whole branch. What only one flag needs is loaded on demand.

import { resolve } from "node:path";
import { judgeNamed, tasksElsewhere } from "../../../companion/access.js";
import { openPlane, type Plane } from "../../../companion/open.js";
import type { LiveRun } from "../../../companion/run/live-run.js";
import { type Judged, judgeBranch } from "../../../gate/ask.js";
import type { BranchFacts } from "../../../gate/case/facts.js";
import { titleOfCheck } from "../../../gate/checks/table.js";
import { mergeHeadline } from "../../../gate/headline.js";
import { judge } from "../../../gate/judge.js";
import { judgeWholeBranch } from "../../../gate/judge-branch.js";
import type { BranchVerdict } from "../../../gate/verdict.js";
import { branchVerdictAsJson, verdictAsJson } from "../../../gate/verdict-json.js";
import { EXIT, Failure } from "../../../model/failure.js";
import { isDocument } from "../../../model/paths.js";
import { rememberFor } from "../../../model/plain-data.js";
import { count } from "../../../model/wording.js";
import { openProject } from "../../../project/project.js";
import type { Given } from "../../../report/gather/select.js";
import type { Outcome } from "../../command.js";
import { paint, say, shownPath } from "../../terminal.js";
import { nextStep, sayNext } from "../next-step.js";
import { printProof } from "../print-proof.js";
import type { Call } from "./commands.js";
import {
  checkFiles,
  checkFlags,
  findLiveRun,
  type Options,
  readReviews,
  refuseBranchName,
  runsInCopy,
} from "./merge-inputs.js";
import { paintHeadline, printCheck, printVerdict } from "./print-verdict.js";

/** Gives a function that judges a task again, on a run that takes the place of its logged ones. */
function judgeOn(live: LiveRun | undefined): (judged: Judged) => Judged {
  if (!live) return (judged) => judged;
  // The tasks share the branch's facts, and with them what the gate works out from those.
  const afterRun = rememberFor((branch: BranchFacts) => ({ ...branch, tree: live.tree }));
  return (judged) => {
    if (judged.verdict.kind !== "live") return judged;
    return { ...judged, verdict: judge(afterRun(judged.branch), judged.facts, live.run) };
  };
}

/** Gives the reports' paths. */
async function reportIfAsked(plane: Plane, directory: string, { report }: Options, given: Given): Promise<string[]> {
  if (!report) return [];
  const { writeJudgedReports } = await import("./merge-report.js");
  const files = report.map((name) => resolve(directory, name));
  return writeJudgedReports(plane, files, given);
}

function sayReports(paths: readonly string[]): void {
  for (const path of paths) say("The report is ", paint("bold", shownPath(path)));
}

/** It succeeds whatever the commands did, since the verdict is another job's. */
async function saveOutcome(file: string, { run }: LiveRun): Promise<Outcome> {
  const { saveRun } = await import("../../../companion/run/saved-run.js");
  const { printRun } = await import("../run-output.js");
  saveRun(file, run);
  const next = "This is no verdict. For that: ai merge --from-run FILE";
  return {
    data: { savedRun: file, run, next },
    print() {
      printRun(run);
      say("The run is saved in ", paint("bold", shownPath(file)));
      sayNext(next);
    },
  };
}

/** With no plane there is no policy, so the commands may be given. */
function withGivenCommands(branch: BranchFacts, { command: commands = [] }: Options): BranchFacts {
  if (commands.length === 0) return branch;
  if (branch.hasPlane) throw new Failure("usage", "--command is for a repository with no plane.", "Set gate.commands.");
  return { ...branch, policy: { ...branch.policy, commands }, projectTests: [] };
}

function nextForBranch(whole: BranchVerdict, { changes }: BranchFacts, ranInCopy: boolean): string | undefined {
  if (!whole.ready && ranInCopy && !whole.tests?.noTestRan)
    return "The tests ran in a copy of the checkout. If they pass here, add --in-checkout. If another command starts them, add --command COMMAND.";
  if (!whole.ready) return "Fix each failure as it says, and run this again.";
  const hasUnknownTests = !whole.hasPlane && !whole.tested && changes.some(({ path }) => !isDocument(path));
  if (hasUnknownTests) return "No tests were found. Say how to run them: --run --command COMMAND";
  return whole.committed ? "Merging is a person's step." : undefined;
}

async function approveIfAskedAndJudge(plane: Plane, directory: string, task: string, options: Options) {
  if (!options.approved) return judgeNamed(plane, task);
  const { approveAsPerson } = await import("./approve.js");
  return approveAsPerson(plane, directory, task, options);
}

async function gateTask(directory: string, task: string, options: Options): Promise<Outcome> {
  const plane = { ...openPlane(directory, options.base), reviews: await readReviews(directory, options) };
  const recorded = await approveIfAskedAndJudge(plane, directory, task, options);
  const live = await findLiveRun(plane, directory, { branch: recorded.branch, tasks: [recorded] }, options);
  if (live && options.saveRun !== undefined) return saveOutcome(resolve(directory, options.saveRun), live);
  const judged = judgeOn(live)(recorded);
  const next = nextStep(judged);
  const reports = await reportIfAsked(plane, directory, options, { task: judged });
  return {
    exit: judged.verdict.ready ? EXIT.success : EXIT.refused,
    data: { ...verdictAsJson(judged.verdict), next, report: reports[0], reports },
    print() {
      printVerdict(judged.verdict);
      printProof(judged.verdict, "  ");
      sayReports(reports);
      sayNext(next);
    },
  };
}

/** A task that `--worktree` has moved looks deleted here, and committing that would conflict with its branch. */
async function commitAdvice(plane: Plane, { dropped }: BranchFacts): Promise<string> {
  const elsewhere = dropped.length > 0 ? await tasksElsewhere(plane) : [];
  const moved = elsewhere.find(
    ({ folder }) => folder.state !== "queue" && dropped.some(({ task }) => task.id === folder.id),
  );
  if (!moved) return "Commit. Merging is a person's step.";
  return `${moved.folder.id} is being worked in ${moved.root}. Do not commit its absence here.`;
}

/** It needs no plane in the work tree: a branch that deletes the plane is judged too. */
async function gateBranch(directory: string, options: Options): Promise<Outcome> {
  const plane = { ...openProject(directory), base: options.base, reviews: await readReviews(directory, options) };
  const { branch: found, tasks: recorded } = await judgeBranch(plane, options.base);
  const branch = withGivenCommands(found, options);
  const live = await findLiveRun(plane, directory, { branch, tasks: recorded }, options);
  if (live && options.saveRun !== undefined) return saveOutcome(resolve(directory, options.saveRun), live);
  const tasks = recorded.map(judgeOn(live));
  const verdicts = tasks.map(({ verdict }) => verdict);
  const whole = judgeWholeBranch({ ...branch, tree: live?.tree ?? branch.tree }, verdicts, live?.run);
  const headline = mergeHeadline(whole);
  const { target, base, head } = branch;
  const next = nextForBranch(whole, branch, runsInCopy(plane, options)) ?? (await commitAdvice(plane, branch));
  const reports = await reportIfAsked(plane, directory, options, { branch, tasks, whole });
  const withTasks = whole.hasPlane ? `, with ${count(verdicts.length, "task")}` : "";
  return {
    exit: whole.ready ? EXIT.success : EXIT.refused,
    data: {
      ...branchVerdictAsJson(whole),
      headline: headline.headline,
      target,
      base,
      head,
      tasks: verdicts.map(verdictAsJson),
      report: reports[0],
      reports,
      next,
    },
    print() {
      for (const verdict of verdicts) printVerdict(verdict);
      say(paint("bold", `The branch for ${target}${withTasks}: `), paintHeadline(headline));
      for (const check of whole.checks) printCheck(titleOfCheck(check.id), check);
      printProof(whole, "  ");
      sayReports(reports);
      sayNext(next);
    },
  };
}

export async function runMerge({ directory, args: [task], options }: Call<"merge">): Promise<Outcome> {
  checkFlags(task, options);
  await checkFiles(directory, options);
  if (task === undefined) return gateBranch(directory, options);
  return gateTask(directory, task, options).catch(async (error) => {
    if (error instanceof Failure) await refuseBranchName(directory, task);
    throw error;
  });
}
