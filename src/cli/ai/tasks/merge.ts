// `ai merge`: the gate, for one task or the whole branch. What only --run or --approved needs is loaded on demand.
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
import { count } from "../../../model/wording.js";
import { openProject } from "../../../project/project.js";
import type { Outcome } from "../../command.js";
import { paint, say } from "../../terminal.js";
import { nextStep, sayNext } from "../next-step.js";
import type { Call } from "./commands.js";
import { paintHeadline, printCheck, printVerdict } from "./print-verdict.js";

type Options = Call<"merge">["options"];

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
  // Without a plane there is no place to keep a run.
  if (!options.run || !plane.hasPlane) return judgeWholeBranch(branch, verdicts);
  const { runUntasked } = await import("../../../companion/run/verify.js");
  const { liveOutput } = await import("../run-output.js");
  const ran = await runUntasked(plane, branch, liveOutput(options.json));
  return judgeWholeBranch(ran.branch, verdicts, ran.run);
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
  return {
    exit: judged.verdict.ready ? EXIT.success : EXIT.refused,
    data: { ...verdictAsJson(judged.verdict), next },
    print() {
      printVerdict(judged.verdict);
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
  const { branch, tasks: recorded } = await judgeBranch(plane, options.base);
  const tasks = await rejudgeIfAsked(plane, recorded, options);
  const verdicts = tasks.map(({ verdict }) => verdict);
  const whole = await checkBranch(plane, branch, verdicts, options);
  const headline = mergeHeadline(whole);
  const { target, base, head } = branch;
  const whenReady = whole.committed ? "Merging is a person's step." : await commitAdvice(plane, branch);
  return {
    exit: whole.ready ? EXIT.success : EXIT.refused,
    data: {
      ...branchVerdictAsJson(whole),
      headline: headline.headline,
      target,
      base,
      head,
      tasks: verdicts.map(verdictAsJson),
    },
    print() {
      for (const verdict of verdicts) printVerdict(verdict);
      say(paint("bold", `The branch for ${target}, with ${count(verdicts.length, "task")}: `), paintHeadline(headline));
      for (const check of whole.checks) printCheck(titleOfCheck(check.id), check);
      sayNext(whole.ready ? whenReady : "Fix each failure as it says, and run this again.");
    },
  };
}

export function runMerge({ directory, args: [task], options }: Call<"merge">): Promise<Outcome> {
  return task === undefined ? gateBranch(directory, options) : gateTask(directory, task, options);
}
