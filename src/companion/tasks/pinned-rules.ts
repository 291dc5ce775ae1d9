// A task's view of the rules is fixed when it starts, and read back from its log.
import type { TaskContext } from "../../model/events.js";
import { lastEvent } from "../../model/log.js";
import type { RepoPath } from "../../model/paths.js";
import type { Task } from "../../model/task.js";
import { parseGuidance } from "../../parse/guidance.js";
import { decode, sha256 } from "../../parse/source.js";
import { type Project, readText } from "../../project/project.js";
import { openBlobs } from "../../repo/blobs.js";
import { type Context, resolveContext, taskSubject } from "../agents/applicable-rules.js";

export interface RulesView extends Omit<TaskContext, "commit"> {
  /** When it was fixed, for a task that has started. */
  readonly fixedAt?: string;
}

/** Each rule's body as `commit` has it. */
async function committedBodies(
  root: string,
  commit: string,
  paths: readonly string[],
): Promise<(string | undefined)[]> {
  const blobs = openBlobs(root);
  const names = paths.map((path) => `${commit}:./${path.replaceAll("\n", "")}`);
  const found = await blobs.read(/^[\da-f]+$/.test(commit) ? names : []).finally(blobs.close);
  return names.map((name) => {
    const bytes = found.get(name);
    return bytes instanceof Buffer ? parseGuidance(decode({ path: name as RepoPath, bytes })).body : undefined;
  });
}

export function viewOf({ rules, decisions, sensors }: Context): RulesView {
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

export async function fixContext(project: Project, task: Task, commit: string): Promise<TaskContext> {
  const view = viewOf(await resolveContext(project, taskSubject(task)));
  const committed = await committedBodies(
    project.folder,
    commit,
    view.rules.map(({ path }) => path),
  );
  const rules = view.rules.map(({ text, ...rule }, at) => ({
    ...rule,
    text: committed[at] === text ? undefined : text,
  }));
  return { commit, ...view, rules };
}

/** A rule has no text where it has changed, and git no longer has it as it was. */
export async function contextOf(project: Project, task: Task): Promise<RulesView> {
  const started = lastEvent(task.log, "started");
  if (!started?.context) return viewOf(await resolveContext(project, taskSubject(task)));
  const { commit, rules: fixed, ...rest } = started.context;
  const rules = fixed.map((rule) => {
    const source = rule.text === undefined ? readText(project.folder, rule.path as RepoPath) : undefined;
    const body = rule.text ?? (source && parseGuidance(source).body);
    return { ...rule, text: body !== undefined && sha256(body) === rule.sha256 ? body : undefined };
  });
  const changed = rules.filter(({ text }) => text === undefined);
  const bodies = await committedBodies(
    project.folder,
    commit,
    changed.map(({ path }) => path),
  );
  changed.forEach((rule, at) => {
    rule.text = bodies[at];
  });
  return { ...rest, rules, fixedAt: started.at };
}
