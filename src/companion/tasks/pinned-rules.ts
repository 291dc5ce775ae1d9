// The rules that apply to a task are pinned in its log when it starts, and read back from there.
import type { TaskContext } from "../../model/events.js";
import { lastEvent } from "../../model/log.js";
import type { RepoPath } from "../../model/paths.js";
import type { Task } from "../../model/task.js";
import { parseGuidance } from "../../parse/guidance.js";
import { decode, sha256 } from "../../parse/source.js";
import { type Project, readText } from "../../project/project.js";
import { openBlobs } from "../../repo/blobs.js";
import type { ApplicableRules } from "../agents/applicable-rules.js";

/** The rules, decisions and sensors in the form that a log holds. */
export interface RulesView extends Omit<TaskContext, "commit"> {
  /** When they were pinned, for a task that has started. */
  readonly fixedAt?: string;
}

/** Each rule's body as `commit` has it. */
async function committedBodies(
  root: string,
  commit: string,
  rules: readonly { readonly path: string }[],
): Promise<(string | undefined)[]> {
  const blobs = openBlobs(root);
  const names = rules.map(({ path }) => `${commit}:./${path.replaceAll("\n", "")}`);
  const isCommitId = /^[\da-f]+$/.test(commit);
  const found = await blobs.read(isCommitId ? names : []).finally(blobs.close);
  return names.map((name) => {
    const bytes = found.get(name);
    return bytes instanceof Buffer ? parseGuidance(decode({ path: name as RepoPath, bytes })).body : undefined;
  });
}

export function asLoggedRules({ rules, decisions, sensors }: ApplicableRules): RulesView {
  return {
    rules: rules.map(({ path, title, id, scope, body }) => ({
      path,
      title,
      id,
      scope,
      sha256: sha256(body),
      text: body,
    })),
    decisions: decisions.map(({ path, title, id }) => ({ path, title, id })),
    sensors: sensors.map(({ id, command, severity }) => ({ id, command, severity })),
  };
}

/** A task that has started needs none of the code that finds its rules. */
async function presentRules(project: Project, task: Task): Promise<RulesView> {
  const { findApplicableRules, taskSubject } = await import("../agents/applicable-rules.js");
  return asLoggedRules(await findApplicableRules(project, taskSubject(task)));
}

/** What the `started` event holds. It leaves out the text of each rule that can be read from `commit`. */
export async function pinRules(project: Project, task: Task, commit: string): Promise<TaskContext> {
  const view = await presentRules(project, task);
  const committed = await committedBodies(project.folder, commit, view.rules);
  const rules = view.rules.map(({ text, ...rule }, at) => ({
    ...rule,
    text: committed[at] === text ? undefined : text,
  }));
  return { commit, ...view, rules };
}

/** A pinned rule's text from the log, or else from the work tree, provided that it still has the pinned hash. */
function unchangedText(root: string, rule: TaskContext["rules"][number]): string | undefined {
  let body = rule.text;
  if (body === undefined) {
    const source = readText(root, rule.path as RepoPath);
    body = source && parseGuidance(source).body;
  }
  return body !== undefined && sha256(body) === rule.sha256 ? body : undefined;
}

/** The task's rules as pinned, or as they are now if it has not started. A rule that git has lost has no text. */
export async function rulesOfTask(project: Project, task: Task): Promise<RulesView> {
  const started = lastEvent(task.log, "started");
  if (!started?.context) return presentRules(project, task);
  const { commit, rules: pinned, ...rest } = started.context;
  const rules = pinned.map((rule) => ({ ...rule, text: unchangedText(project.folder, rule) }));
  const changed = rules.filter(({ text }) => text === undefined);
  const bodies = await committedBodies(project.folder, commit, changed);
  for (const [at, rule] of changed.entries()) rule.text = bodies[at];
  return { ...rest, rules, fixedAt: started.at };
}
