// Replays the example project into a real git repository through the commands, so that its reports have real diffs.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { openPlane } from "../../src/companion/open.js";
import { approveTask } from "../../src/companion/tasks/approve.js";
import { SIGNERS_FILE } from "../../src/model/policy.js";
import type { Task } from "../../src/model/task.js";
import { CONTRACT_FILE, isFinished } from "../../src/model/task-folder.js";
import { openProject } from "../../src/project/project.js";
import { lint } from "../../src/reader/lint.js";
import { openStage, type Stage } from "./stage.js";
import { EXAMPLE, patchOf, replayWork } from "./work.js";

/** A throwaway key that the plane trusts. Without ssh-keygen there is none, and the approval is unsigned. */
function makeSigner({ root }: Stage): string | undefined {
  const key = join(root, ".git/example-key");
  const { status } = spawnSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-C", "example", "-f", key]);
  if (status !== 0) return undefined;
  writeFileSync(join(root, SIGNERS_FILE), `platform@example.com ${readFileSync(`${key}.pub`, "utf8")}`);
  return key;
}

/** The example as it was before any task: with no task folders, and the finished tasks' patches undone. */
function layOutStart(stage: Stage, finished: readonly Task[]): void {
  cpSync(EXAMPLE, stage.root, {
    recursive: true,
    filter: (path) => !/^\.ai[\\/](?:tasks|_site|_reports|\.local)/.test(relative(EXAMPLE, path)),
  });
  mkdirSync(join(stage.root, ".ai/tasks"));
  const patches = finished.flatMap((task) =>
    task.receipts.filter(({ role }) => role === "executor").map((receipt) => patchOf(task, receipt)),
  );
  for (const patch of patches.reverse()) stage.git("apply", "--reverse", patch);
}

function queue(stage: Stage, task: Task): void {
  const created = stage.ai<{ path: string }>("task", "new", task.title, "--id", task.id);
  const folder = join(stage.root, created.path);
  const contract = readFileSync(join(EXAMPLE, task.path, CONTRACT_FILE), "utf8");
  writeFileSync(join(folder, CONTRACT_FILE), contract.replace(/^status:.*\n/m, ""));
  for (const { path } of task.notes) cpSync(join(EXAMPLE, path), join(folder, basename(path)));
}

async function finish(stage: Stage, task: Task, key: string | undefined): Promise<void> {
  stage.git("switch", "--quiet", "--create", task.id);
  replayWork(stage, task);
  if (task.contract.risk === "high") {
    if (key) stage.ai("approve", task.id, "--key", key);
    else await approveTask(openPlane(stage.root), task.id, { confirm: async () => true });
  }
  stage.ai("learn", task.id);
  stage.ai("task", "done", task.id);
  stage.commit(`Finish ${task.id}`);
  // As it would be attached to the merge request.
  stage.ai("docs", "export", task.id);
  stage.git("switch", "--quiet", "main");
  stage.git("merge", "--quiet", "--no-ff", "--no-edit", task.id);
}

/** It ends on the branch `in-progress`, which holds the active tasks. */
export async function replay(root: string, onStep: (step: string) => void = () => undefined): Promise<Stage> {
  const { tasks } = await lint(openProject(EXAMPLE), { cache: false });
  const finished = tasks.filter(({ state }) => isFinished(state));
  const active = tasks.filter(({ state }) => state === "active");
  const stage = openStage(root);
  layOutStart(stage, finished);
  const key = makeSigner(stage);
  stage.commit("Start the example project");
  for (const task of tasks) queue(stage, task);
  stage.commit("Plan the work");

  for (const task of finished) {
    onStep(task.id);
    await finish(stage, task, key);
  }
  const archived = tasks.filter(({ state }) => state === "archive");
  const features = new Set(archived.flatMap(({ contract }) => contract.feature ?? []));
  for (const feature of features) stage.ai("archive", feature);
  stage.commit("Archive the finished feature");

  stage.git("switch", "--quiet", "--create", "in-progress");
  for (const task of active) {
    onStep(task.id);
    replayWork(stage, task);
  }
  // A run is of the whole tree, so the later task's work has made the earlier one's stale.
  for (const task of active.slice(0, -1)) stage.ai("verify", task.id, "--run");
  stage.commit("Record the reviews so far");
  for (const task of active) stage.ai("docs", "export", task.id);
  if (key) rmSync(key);
  return stage;
}
