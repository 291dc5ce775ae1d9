// Hands a task to an agent: writes the prompt, and where the project allows it, starts the program.

import type { Judged } from "../../gate/ask.js";
import type { AgentRole, NewEvent } from "../../model/events.js";
import { Failure } from "../../model/failure.js";
import { childPath, LOCAL_FOLDER, PLANE } from "../../model/paths.js";
import type { FailureClass } from "../../model/records.js";
import type { PLACEHOLDERS } from "../../model/schemas/routing.js";
import type { Task } from "../../model/task.js";
import { BRIEF_FILE, CONTRACT_FILE } from "../../model/task-folder.js";
import { readText } from "../../project/project.js";
import { receivedFindings } from "../../project/received-findings.js";
import { readIgnores } from "../../repo/ignored.js";
import { changeTask } from "../access.js";
import { writeFile } from "../disk/write.js";
import { findProgram } from "../environment.js";
import type { Plane } from "../open.js";
import { runProcess } from "../run/process.js";
import type { RunObserver } from "../run/run-commands.js";
import { rulesOfTask } from "../tasks/pinned-rules.js";
import { record, requireChecks, requirePhase } from "../tasks/record.js";
import { changeOpenTask } from "../tasks/reopening.js";
import { handoffText } from "./handoff.js";
import { ANY_TOOL, readLocalTools, requireEnabled } from "./tools.js";

/** Below what every system takes as one argument. A longer prompt is named in place of being passed. */
const LONGEST_ARGUMENT = 24_000;

/** How a prompt reaches an agent: a person passes it on, we start a program, or we open a link. */
export interface Lane {
  readonly kind: "manual" | "exec" | "deeplink";
  /** The argument list, or the URL alone. */
  readonly template: readonly string[];
}

export interface Turn {
  readonly role: AgentRole;
  readonly tool: string;
  readonly lane: Lane;
  readonly retry?: FailureClass;
  readonly reason?: string;
  /** Whether `ai run` gives the turn. */
  readonly isInRun?: boolean;
}

export interface Prompt {
  readonly path: string;
  readonly text: string;
  /** The lane's template, filled in. */
  readonly launch: readonly string[];
}

export const MANUAL: Lane = { kind: "manual", template: [] };

/** Throws unless the project, this checkout and the tool's configuration all allow it. */
export function automaticLane(plane: Plane, tool: string): Lane {
  const { defaults, tools } = plane.config.settings;
  if (!defaults?.auto_dispatch)
    throw new Failure(
      "refused",
      "This project does not let casefile start agent programs.",
      "Set defaults.auto_dispatch: true in .ai/config.yaml.",
    );
  requireEnabled(readLocalTools(plane), tool);
  const { exec, deeplink } = tools?.[tool]?.dispatch ?? {};
  const [program] = exec?.argv ?? [];
  if (exec && program && findProgram(program, plane.folder)) return { kind: "exec", template: exec.argv };
  if (deeplink) return { kind: "deeplink", template: [deeplink.url_template] };
  if (!program)
    throw new Failure("refused", `${tool} has no program to start.`, `Set tools.${tool}.dispatch.exec.argv.`);
  throw new Failure("refused", `The program of ${tool}, ${program}, was not found.`, "Install it, or put it on PATH.");
}

/** The brief without its title and comments. The prompt is committed, so it only points to a brief that git ignores. */
function briefOf(root: string, task: Task): string {
  const path = childPath(task.path, BRIEF_FILE);
  const written = readText(root, path)?.text ?? "";
  const brief = written.replace(/^# .*|<!--[\s\S]*?(?:-->|$)/g, "").trim();
  const isPrivate = brief !== "" && readIgnores(root, PLANE).isIgnored(path);
  return isPrivate ? `Read ${path}.` : brief;
}

const encode = (value: string): string => encodeURIComponent(value.toWellFormed());

/** Puts a value in place of each placeholder, such as `{prompt_path}`. */
function fillTemplate({ lane, tool }: Turn, taskId: string, path: string, text: string): string[] {
  const pointer = `Read ${path} in full, and follow it.`;
  const fits = (argument: string): boolean => Buffer.byteLength(argument) < LONGEST_ARGUMENT && !text.includes("\0");
  const encoded = encode(text);
  const isLink = lane.kind === "deeplink";
  const values: Record<(typeof PLACEHOLDERS)[number], string> = {
    task_id: isLink ? encode(taskId) : taskId,
    tool: isLink ? encode(tool) : tool,
    prompt_path: path,
    prompt_text: fits(text) ? text : pointer,
    prompt_encoded: fits(encoded) ? encoded : encode(pointer),
    prompt_path_encoded: encode(path),
  };
  return lane.template.map((word) => word.replace(/\{(\w+)\}/g, (_, name: keyof typeof values) => values[name]));
}

export function handOver(plane: Plane, typed: string, turn: Turn): Promise<Judged & { result: Prompt }> {
  async function writePrompt(judged: Judged): Promise<Prompt> {
    const { task, verdict } = judged;
    const { role, tool, lane, retry, reason, isInRun } = turn;
    const root = plane.folder;
    requireChecks(judged, "log");
    // A pull request's task is finished by the time that somebody checks it out. Reading it must change no record.
    const onlyReads = role === "reviewer" && lane.kind !== "exec" && task.state === "done" && verdict.kind === "live";
    if (!onlyReads) requirePhase(task, role === "auditor" ? ["queue", "active"] : ["active"]);

    const brief = briefOf(root, task);
    const rules = await rulesOfTask(plane, task);
    const contractText = readText(root, childPath(task.path, CONTRACT_FILE))?.text ?? "";
    const received = receivedFindings(root, task.id);
    const text = handoffText({ role, tool, task, verdict, reason, brief, rules, received, contractText, isInRun });
    const path = onlyReads ? `${LOCAL_FOLDER}/prompt.${role}.${task.id}.md` : childPath(task.path, `prompt.${role}.md`);
    writeFile(root, path, text);
    const logged = tool === ANY_TOOL ? "any tool" : tool;
    if (!onlyReads) record(root, judged, { type: "dispatched", role, tool: logged, lane: lane.kind, retry, reason });
    return { path, text, launch: fillTemplate(turn, task.id, path, text) };
  }
  if (turn.role === "reviewer" && turn.lane.kind === "exec")
    return changeOpenTask(plane, typed, "For a new review.", writePrompt);
  return changeTask(plane, typed, writePrompt);
}

/** What the agent prints is shown, and never recorded. */
export async function runAgent(
  plane: Plane,
  { task, result: prompt }: Judged & { result: Prompt },
  { role }: Turn,
  timeoutSeconds: number,
  { onOutput }: RunObserver,
): Promise<Judged & { result: Extract<NewEvent, { type: "returned" }> }> {
  const env = { CASEFILE_TASK: task.id, CASEFILE_ROLE: role };
  const { exit, milliseconds, timedOut } = await runProcess(prompt.launch, {
    root: plane.folder,
    timeoutSeconds,
    env,
    onOutput,
  });
  return changeTask(plane, task.id, (judged) => {
    const event = { type: "returned", role, exit, milliseconds, timedOut } as const;
    record(plane.folder, judged, event);
    return event;
  });
}
