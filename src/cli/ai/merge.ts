import { judgeNamed, tasksElsewhere } from "../../companion/access.js";
import { openPlane, type Plane } from "../../companion/open.js";
import { type Judged, judgeBranch } from "../../gate/ask.js";
import type { BranchFacts } from "../../gate/case/facts.js";
import { titleOfCheck } from "../../gate/checks/table.js";
import { mergeHeadline } from "../../gate/headline.js";
import { judgeWholeBranch } from "../../gate/judge-branch.js";
import type { BranchVerdict, Verdict } from "../../gate/verdict.js";
import { branchVerdictAsJson, verdictAsJson } from "../../gate/verdict-json.js";
import { EXIT, Failure } from "../../model/failure.js";
import { count } from "../../model/wording.js";
import { openProject } from "../../project/project.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";
import type { ApprovalFlags } from "./confirm.js";
import { nextStep, sayNext } from "./next-step.js";
import { paintHeadline, printCheck, printVerdict } from "./print-verdict.js";

type Options = Invocation<ApprovalFlags & { base?: string; run?: boolean; approved?: boolean }>["options"];

async function loadRunner({ json }: Options) {
  const [runner, { liveOutput }] = await Promise.all([
    import("../../companion/run/verify.js"),
    import("./run-output.js"),
  ]);
  return { ...runner, observer: liveOutput(json) };
}

async function onLiveRun(plane: Plane, tasks: Judged[], options: Options): Promise<Judged[]> {
  if (!options.run) return tasks;
  const { judgeOnLiveRun, observer } = await loadRunner(options);
  return judgeOnLiveRun(plane, tasks, observer);
}

async function judgeRest(
  plane: Plane,
  branch: BranchFacts,
  verdicts: Verdict[],
  options: Options,
): Promise<BranchVerdict> {
  // Without a plane there is no place to keep a run.
  if (!options.run || !plane.hasPlane) return judgeWholeBranch(branch, verdicts);
  const { runUntasked, observer } = await loadRunner(options);
  const ran = await runUntasked(plane, branch, observer);
  return judgeWholeBranch(ran.branch, verdicts, ran.run);
}

async function approveFirst(plane: Plane, directory: string, task: string, options: Options): Promise<Judged> {
  const [{ approveTask }, { approvalOptions }] = await Promise.all([
    import("../../companion/tasks/approve.js"),
    import("./confirm.js"),
  ]);
  return approveTask(plane, task, approvalOptions(directory, options));
}

async function gateTask(directory: string, task: string, options: Options): Promise<Outcome> {
  const plane = openPlane(directory, options.base);
  const recorded = await (options.approved ? approveFirst(plane, directory, task, options) : judgeNamed(plane, task));
  const [judged = recorded] = await onLiveRun(plane, [recorded], options);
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
  const { branch, tasks } = await judgeBranch(plane, options.base);
  const verdicts = (await onLiveRun(plane, tasks, options)).map(({ verdict }) => verdict);
  const whole = await judgeRest(plane, branch, verdicts, options);
  const headline = mergeHeadline(whole);
  const { target, base, head } = branch;
  const next = whole.committed ? "Merging is a person's step." : await commitAdvice(plane, branch);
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
      sayNext(whole.ready ? next : "Mend each failure as it says, and run this again.");
    },
  };
}

export default function run({ directory, args: [task], options }: Invocation<Options>): Promise<Outcome> {
  return task === undefined ? gateBranch(directory, options) : gateTask(directory, task, options);
}
