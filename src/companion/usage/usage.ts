// `ai usage`: what the logs say of this machine, this repository or a task.
import { groupBy, unique } from "../../model/collections.js";
import { Failure } from "../../model/failure.js";
import { childPath, LOCAL_FOLDER } from "../../model/paths.js";
import type { Task } from "../../model/task.js";
import { isFinished, isReceiptFile } from "../../model/task-folder.js";
import { keptSchema, type Total, USAGE_FILE, USAGE_VERSION, type UsageSummary, type Use } from "../../model/usage.js";
import { listSome } from "../../model/wording.js";
import { readLocalJson } from "../../project/local-json.js";
import { readTask } from "../../project/task-sources.js";
import { errorCode, pathWithin } from "../../repo/files.js";
import { localFolder } from "../../repo/local.js";
import { listTaskFolders } from "../../repo/task-folders.js";
import { otherPlaneRoots } from "../disk/worktrees.js";
import { writeFile } from "../disk/write.js";
import { asJson, now } from "../environment.js";
import type { Plane } from "../open.js";
import { estimateAntigravity } from "./antigravity.js";
import { claudeUses } from "./claude.js";
import { codexUses } from "./codex.js";
import type { Skipped } from "./logs.js";
import { billingSchema, totalsOf, unknown } from "./totals.js";

const BILLING_FILE = childPath(LOCAL_FOLDER, "billing.json");
const LOGGED_TOOLS = ["claude", "codex"];
const keptPath = (id: string) => childPath(LOCAL_FOLDER, `usage/${id}.json`);
const sessionsOf = ({ receipts }: Task): string[] => unique(receipts.flatMap(({ sessionId }) => sessionId ?? []));

const readBilling = (root: string) => readLocalJson(root, BILLING_FILE, billingSchema, false);

function usesOfSessions(ids: readonly string[], skipped: Skipped): Map<string, Use[]> {
  const wanted = new Set(ids);
  const uses = ids.length > 0 ? [...claudeUses(skipped, wanted), ...codexUses(skipped, wanted).uses] : [];
  return groupBy(uses, ({ session, parent }) => (wanted.has(session) ? session : (parent ?? "")));
}

function writeLocal(root: string, path: string, data: object): void {
  localFolder(root);
  writeFile(root, path, asJson({ schema_version: USAGE_VERSION, ...data }));
}

/** A finished task's totals are those of its end, whatever its sessions did later. */
function usesOfTask(root: string, task: Task, live: ReadonlyMap<string, Use[]>, preferKept = isFinished(task.state)) {
  const kept = new Map(readLocalJson(root, keptPath(task.id), keptSchema)?.sessions);
  const [first, second] = preferKept ? [kept, live] : [live, kept];
  return sessionsOf(task).flatMap((id): [string, Use[]][] => {
    const uses = first.get(id) ?? second.get(id);
    return uses ? [[id, uses]] : [];
  });
}

/** Logs expire, so a task's totals are kept when it closes. */
export function keepUsage(root: string, task: Task): void {
  try {
    const sessions = usesOfTask(root, task, usesOfSessions(sessionsOf(task), new Map()), false);
    if (sessions.length > 0) writeLocal(root, keptPath(task.id), { sessions });
  } catch (error) {
    // A log that cannot be read never keeps a task from closing. `ai usage show` names the fault.
    if (!(error instanceof Failure || errorCode(error))) throw error;
  }
}

/** Only a session id in a receipt ties a session to a task. With no `only`, every task that has one. */
export function usageOfTasks(root: string, skipped: Skipped, only?: string): UsageSummary["tasks"] {
  const all = listTaskFolders(root).map((folder) => readTask(root, folder, isReceiptFile));
  const users = groupBy(
    all.flatMap((task) => sessionsOf(task).map((id) => ({ id, task: task.id }))),
    ({ id }) => id,
  );
  const tasks = all.filter((task) => (only ? task.id === only : sessionsOf(task).length > 0));
  const [live, billing] = [usesOfSessions(tasks.flatMap(sessionsOf), skipped), readBilling(root)];
  return tasks.map((task) => {
    const found = new Map(usesOfTask(root, task, live));
    const uses = [...found].flatMap(([id, ofSession]) => {
      const others = users.get(id)?.flatMap((user) => (user.task === task.id ? [] : user.task)) ?? [];
      const shared = others.length > 0 && `a session is shared with ${listSome(others, 3)}, and counted whole`;
      return ofSession.map((use) =>
        shared ? { ...use, caveat: [use.caveat, shared].filter(Boolean).join("; ") } : use,
      );
    });
    const gaps = task.receipts
      .filter(({ validity, sessionId }) => validity !== "draft" && !found.has(sessionId ?? ""))
      .map(({ tool = "unknown", id, sessionId }) =>
        unknown(tool, `${id} ${sessionId ? "names a session with no log here" : "records no session"}`),
      );
    const totals = [...totalsOf(uses, billing), ...gaps];
    return { task: task.id, totals: totals.length > 0 ? totals : [unknown("any tool", "the task has no receipt")] };
  });
}

export async function usageOfMachine({ folder: root, config }: Plane, here: boolean, skipped: Skipped) {
  const { uses: codex, quota } = codexUses(skipped);
  const roots = here ? [root, ...(await otherPlaneRoots(root))] : [];
  const uses = [...claudeUses(skipped), ...codex].filter(
    ({ folder }) => !here || (folder && roots.some((checkout) => pathWithin(checkout, folder) !== undefined)),
  );
  const estimate = here ? undefined : await estimateAntigravity(skipped);
  const tools = unique([...LOGGED_TOOLS, ...Object.keys(config.settings.tools ?? {})]);
  const gaps = tools
    .filter((tool) => !uses.some((use) => use.tool === tool) && !(estimate && tool === "antigravity"))
    .map((tool) => unknown(tool, LOGGED_TOOLS.includes(tool) ? "no log was found" : "no log of it gives tokens"));
  const totals: Total[] = [...totalsOf(uses, readBilling(root)), ...gaps];
  return { totals, quota, estimate };
}

export async function buildUsage(plane: Plane, skipped: Skipped): Promise<UsageSummary> {
  const { totals } = await usageOfMachine(plane, true, skipped);
  const summary = { builtAt: now(), totals, tasks: usageOfTasks(plane.folder, new Map()) };
  writeLocal(plane.folder, USAGE_FILE, summary);
  return summary;
}
