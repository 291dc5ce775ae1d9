// The tasks as the site's lists show them: with their stage, their feature and their unresolved findings.

import { lastEvent, type Phase, phaseOf } from "../../../model/log.js";
import { sortNaturally } from "../../../model/order.js";
import { groupBy } from "../../../model/plain-data.js";
import { FINDING_SEVERITIES } from "../../../model/records.js";
import type { TaskStage } from "../../../model/stage.js";
import type { Task } from "../../../model/task.js";
import { isFinished } from "../../../model/task-folder.js";
import { nameKey } from "../../../model/wording.js";
import { receiverOf, type TrackedFinding, trackFindings } from "../../../validate/findings.js";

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
  /** The task that it was transferred to, if that exists. */
  readonly receiver?: WorkItem;
}

export interface Work {
  readonly tasks: readonly WorkItem[];
  readonly byTask: ReadonlyMap<Task, WorkItem>;
  readonly features: readonly Feature[];
  /** The gravest first. */
  readonly findings: readonly OpenFinding[];
  /** The findings that were transferred to each task. */
  readonly received: ReadonlyMap<WorkItem | undefined, readonly OpenFinding[]>;
}

const UNRESOLVED = ["open", "accepted-risk", "deferred", "transferred"];

/** A severity that is not stated, or not one of ours, counts as "low". */
function severityRank({ severity }: TrackedFinding): number {
  const known = FINDING_SEVERITIES.find((name) => name === severity);
  return FINDING_SEVERITIES.indexOf(known ?? "low");
}

/** By outcome, then those that block, then by severity. */
function gravestFirst({ finding: left }: OpenFinding, { finding: right }: OpenFinding): number {
  if (left.outcome !== right.outcome) return UNRESOLVED.indexOf(left.outcome) - UNRESOLVED.indexOf(right.outcome);
  if (left.blocking && !right.blocking) return -1;
  if (right.blocking && !left.blocking) return 1;
  return severityRank(left) - severityRank(right);
}

/** A task that was finished before the transfer cannot have dealt with it. Tasks without logs give no times. */
function wasFinishedSince(giver: WorkItem, receiver: WorkItem): boolean {
  if (receiver === giver || !isFinished(receiver.task.state) || receiver.phase === "cancelled") return false;
  const transferredAt = lastEvent(giver.task.log, "closeout")?.at ?? "";
  const finishedAt = lastEvent(receiver.task.log, "done")?.at ?? "";
  return finishedAt >= transferredAt;
}

/** A transferred finding outlives the task that gave it away, until the task that received it is finished. */
function isUnresolved({ item, finding, receiver }: OpenFinding): boolean {
  if (receiver) return !wasFinishedSince(item, receiver);
  return item.phase !== "cancelled" && UNRESOLVED.includes(finding.outcome);
}

function groupByFeature(tasks: readonly WorkItem[]): Feature[] {
  const features: Feature[] = [];
  for (const [name, members] of groupBy(tasks, ({ feature }) => feature)) {
    if (name) features.push({ name, tasks: members });
  }
  return sortNaturally(features, ({ name }) => name);
}

export function surveyWork(all: readonly Task[], stageOf: (task: Task) => TaskStage): Work {
  const spellings = new Map<string, string>();
  /** "Dead letters" and "dead-letters" are one feature, named as its first task names it. */
  function firstSpelling(written: string): string | undefined {
    const key = nameKey(written);
    if (!spellings.has(key)) spellings.set(key, written);
    return spellings.get(key);
  }
  const tasks = all.map((task): WorkItem => {
    const { feature } = task.contract;
    return { task, phase: phaseOf(task), feature: feature && firstSpelling(feature), ...stageOf(task) };
  });
  const byId = new Map<string | undefined, WorkItem>(tasks.map((item) => [item.task.id, item]));
  const findings = tasks.flatMap((item) =>
    trackFindings(item.task).map((finding) => ({ item, finding, receiver: byId.get(receiverOf(finding)) })),
  );
  return {
    tasks,
    byTask: new Map(tasks.map((item) => [item.task, item])),
    features: groupByFeature(tasks),
    findings: findings.filter(isUnresolved).sort(gravestFirst),
    received: groupBy(findings, ({ receiver }) => receiver),
  };
}
