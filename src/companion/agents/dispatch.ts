// Hands a task to an agent: writes the prompt, and where the project allows it, starts the program.

import type { Judged } from "../../gate/ask.js";
import type { AgentRole, NewEvent } from "../../model/events.js";
import { Failure } from "../../model/failure.js";
import { childPath, PLANE } from "../../model/paths.js";
import type { FailureClass, PLACEHOLDERS } from "../../model/schemas/routing.js";
import { CONTRACT_FILE } from "../../model/task-folder.js";
import { readText } from "../../project/project.js";
import { readIgnores } from "../../repo/ignored.js";
import { changeTask } from "../access.js";
import { writeFile } from "../disk/write.js";
import { findProgram } from "../environment.js";
import type { Plane } from "../open.js";
import { runProcess } from "../run/process.js";
import type { RunObserver } from "../run/run.js";
import { contextOf } from "../tasks/pinned-rules.js";
import { record, requireChecks, requirePhase } from "../tasks/record.js";
import { handoffText } from "./handoff.js";
import { readLocalTools, requireEnabled } from "./tools.js";

/** Below what every system takes as one argument. A longer prompt is named in place of being passed. */
const LONGEST_ARGUMENT = 24_000;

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
  throw program
    ? new Failure("refused", `The program of ${tool}, ${program}, was not found.`, "Install it, or put it on PATH.")
    : new Failure("refused", `${tool} has no program to start.`, `Set tools.${tool}.dispatch.exec.argv.`);
}

export function handOver(plane: Plane, typed: string, turn: Turn): Promise<Judged & { result: Prompt }> {
  return changeTask(plane, typed, async (judged) => {
    const { task, verdict } = judged;
    const { role, tool, lane, retry, reason } = turn;
    requireChecks(judged, "log");
    requirePhase(task, role === "auditor" ? ["queue", "active"] : ["active"]);
    const textOf = (name: string): string => readText(plane.folder, childPath(task.path, name))?.text ?? "";
    const briefPath = childPath(task.path, "brief.md");
    const briefText = textOf("brief.md")
      .replace(/^# .*|<!--[\s\S]*?(?:-->|$)/g, "")
      .trim();
    // The prompt is committed, so it only points to a brief that git ignores.
    const isPrivate = briefText !== "" && readIgnores(plane.folder, PLANE).isIgnored(briefPath);
    const brief = isPrivate ? `Read ${briefPath}.` : briefText;
    const context = await contextOf(plane, task);
    const text = handoffText({
      role,
      tool,
      task,
      verdict,
      reason,
      brief,
      context,
      contractText: textOf(CONTRACT_FILE),
    });
    const path = childPath(task.path, `prompt.${role}.md`);
    writeFile(plane.folder, path, text);
    record(plane.folder, judged, { type: "dispatched", role, tool, lane: lane.kind, retry, reason });

    const fitting = (form: (prompt: string) => string): string =>
      Buffer.byteLength(form(text)) < LONGEST_ARGUMENT && !text.includes("\0")
        ? form(text)
        : form(`Read ${path} in full, and follow it.`);
    const encode = (value: string): string => encodeURIComponent(value.toWellFormed());
    const plain = lane.kind === "deeplink" ? encode : String;
    const values: Record<(typeof PLACEHOLDERS)[number], string> = {
      task_id: plain(task.id),
      tool: plain(tool),
      prompt_path: path,
      prompt_text: fitting(String),
      prompt_encoded: fitting(encode),
      prompt_path_encoded: encode(path),
    };
    const launch = lane.template.map((word) =>
      word.replace(/\{(\w+)\}/g, (_, name: keyof typeof values) => values[name]),
    );
    return { path, text, launch };
  });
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
