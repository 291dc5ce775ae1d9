// `ai merge`: the gate, for one task or the whole branch. What only --run, --report or --approved needs is loaded on demand.

import { resolve } from "node:path";
import { judgeNamed, tasksElsewhere } from "../../../companion/access.js";
import { openPlane, type Plane } from "../../../companion/open.js";
import { type Judged, judgeBranch } from "../../../gate/ask.js";
import type { BranchFacts } from "../../../gate/case/facts.js";
import { titleOfCheck } from "../../../gate/checks/table.js";
import { mergeHeadline } from "../../../gate/headline.js";
import { judgeWholeBranch } from "../../../gate/judge-branch.js";
import type { BranchVerdict, Verdict } from "../../../gate/verdict.js";
import { branchVerdictAsJson, verdictAsJson } from "../../../gate/verdict-json.js";
import { EXIT, Failure } from "../../../model/failure.js";
import { isDocument } from "../../../model/paths.js";
import { count } from "../../../model/wording.js";
import { openProject } from "../../../project/project.js";
import type { Given } from "../../../report/gather/select.js";
import type { Outcome } from "../../command.js";
import { paint, say, shownPath } from "../../terminal.js";
import { nextStep, sayNext } from "../next-step.js";
import { printProof } from "../print-proof.js";
import type { Call } from "./commands.js";
import { paintHeadline, printCheck, printVerdict } from "./print-verdict.js";

type Options = Call<"merge">["options"];

const runsInCopy = ({ hasPlane }: Plane, { run, inCheckout }: Options): boolean =>
  Boolean(run && !hasPlane && !inCheckout);

/** With --run, runs the tasks' commands now and judges the tasks again on the result. */
async function rejudgeIfAsked(plane: Plane, tasks: Judged[], options: Options): Promise<Judged[]> {
  if (!options.run) return tasks;
  const { judgeOnLiveRun } = await import("../../../companion/run/verify.js");
  const { liveOutput } = await import("../run-output.js");
  return judgeOnLiveRun(plane, tasks, liveOutput(options.json));
}

/** The checks of the branch itself. With --run, it first runs the commands for the changes that no task covers. */
async function checkBranch(
  plane: Plane,
  branch: BranchFacts,
  verdicts: Verdict[],
  options: Options,
): Promise<BranchVerdict> {
  if (!options.run) return judgeWholeBranch(branch, verdicts);
  const { runUntasked } = await import("../../../companion/run/verify.js");
  const { liveOutput } = await import("../run-output.js");
  const ran = await runUntasked(plane, branch, liveOutput(options.json), runsInCopy(plane, options));
  return judgeWholeBranch(ran.branch, verdicts, ran.run);
}

/** Gives the report's path. */
async function reportIfAsked(
  plane: Plane,
  directory: string,
  { report }: Options,
  given: Given,
): Promise<string | undefined> {
  if (report === undefined) return undefined;
  const { writeJudgedReport } = await import("./merge-report.js");
  return writeJudgedReport(plane, resolve(directory, report), given);
}

function sayReport(path: string | undefined): void {
  if (path) say("The report is ", paint("bold", shownPath(path)));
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
  const plane = openPlane(directory, options.base);
  const recorded = await approveIfAskedAndJudge(plane, directory, task, options);
  const [judged = recorded] = await rejudgeIfAsked(plane, [recorded], options);
  const next = nextStep(judged);
  const report = await reportIfAsked(plane, directory, options, { task: judged });
  return {
    exit: judged.verdict.ready ? EXIT.success : EXIT.refused,
    data: { ...verdictAsJson(judged.verdict), next, report },
    print() {
      printVerdict(judged.verdict);
      printProof(judged.verdict, "  ");
      sayReport(report);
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
  if (options.approved) throw new Failure("usage", "An approval is for one task.", "Name it: ai merge TASK --approved");
  const plane = { ...openProject(directory), base: options.base };
  const { branch: found, tasks: recorded } = await judgeBranch(plane, options.base);
  const branch = withGivenCommands(found, options);
  const tasks = await rejudgeIfAsked(plane, recorded, options);
  const verdicts = tasks.map(({ verdict }) => verdict);
  const whole = await checkBranch(plane, branch, verdicts, options);
  const headline = mergeHeadline(whole);
  const { target, base, head } = branch;
  const next = nextForBranch(whole, branch, runsInCopy(plane, options)) ?? (await commitAdvice(plane, branch));
  const report = await reportIfAsked(plane, directory, options, { branch, tasks, whole });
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
      report,
      next,
    },
    print() {
      for (const verdict of verdicts) printVerdict(verdict);
      say(paint("bold", `The branch for ${target}${withTasks}: `), paintHeadline(headline));
      for (const check of whole.checks) printCheck(titleOfCheck(check.id), check);
      printProof(whole, "  ");
      sayReport(report);
      sayNext(next);
    },
  };
}

export async function runMerge({ directory, args: [task], options }: Call<"merge">): Promise<Outcome> {
  if (options.command?.length && (task !== undefined || !options.run))
    throw new Failure("usage", "--command goes with --run, in a repository with no plane.");
  // A run may be long, so a file that cannot be replaced is refused first.
  if (options.report !== undefined) {
    const { requireReplaceable } = await import("../../../report/report-file.js");
    requireReplaceable(resolve(directory, options.report), "report", "--report");
  }
  return task === undefined ? gateBranch(directory, options) : gateTask(directory, task, options);
}
