// The tasks as the site's lists show them: with their stage, their feature and their unresolved findings.
import { groupBy } from "../../../model/collections.js";
import { type Phase, phaseOf } from "../../../model/log.js";
import { sortNaturally } from "../../../model/order.js";
import { FINDING_SEVERITIES } from "../../../model/records.js";
import type { TaskStage } from "../../../model/stage.js";
import type { Task } from "../../../model/task.js";
import { slugOf } from "../../../model/wording.js";
import { type TrackedFinding, trackFindings } from "../../../validate/findings.js";

export interface WorkItem extends TaskStage {
  readonly task: Task;
  readonly phase: Phase;
  /** One spelling for all the ways in which contracts name it. */
  readonly feature?: string;
}

export interface Feature {
  readonly name: string;
  readonly tasks: readonly WorkItem[];
}

export interface OpenFinding {
  readonly item: WorkItem;
  readonly finding: TrackedFinding;
}

export interface Work {
  readonly tasks: readonly WorkItem[];
  readonly byTask: ReadonlyMap<Task, WorkItem>;
  readonly features: readonly Feature[];
  /** The gravest first. */
  readonly findings: readonly OpenFinding[];
}

const UNRESOLVED = ["open", "accepted-risk", "deferred"];

function gravity({ finding: { outcome, blocking, severity } }: OpenFinding): number {
  const level = (FINDING_SEVERITIES as readonly string[]).indexOf(severity ?? "");
  return UNRESOLVED.indexOf(outcome) * 100 + (blocking ? 0 : 10) + (level < 0 ? 3 : level);
}

export function surveyWork(all: readonly Task[], stageOf: (task: Task) => TaskStage): Work {
  const spellings = new Map<string, string>();
  const tasks = all.map((task): WorkItem => {
    const written = task.contract.feature;
    const key = written && (slugOf(written, "-", 1000) || written);
    if (key && !spellings.has(key)) spellings.set(key, written);
    return { task, phase: phaseOf(task), feature: key && spellings.get(key), ...stageOf(task) };
  });
  const features = [...groupBy(tasks, ({ feature }) => feature)].flatMap(([name, members]) =>
    name ? { name, tasks: members } : [],
  );
  const findings = tasks
    .filter(({ phase }) => phase !== "cancelled")
    .flatMap((item) => trackFindings(item.task).map((finding) => ({ item, finding })))
    .filter(({ finding }) => UNRESOLVED.includes(finding.outcome));
  return {
    tasks,
    byTask: new Map(tasks.map((item) => [item.task, item])),
    features: sortNaturally(features, ({ name }) => name),
    findings: findings.sort((left, right) => gravity(left) - gravity(right)),
  };
}
