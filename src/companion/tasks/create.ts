// `ai task new`.
import { stringify } from "yaml";
import { Failure } from "../../model/failure.js";
import { READ_ONLY } from "../../model/task.js";
import { CONTRACT_FILE, LOG_FILE, TASKS_FOLDER } from "../../model/task-folder.js";
import { slugOf } from "../../model/wording.js";
import { parseContractText } from "../../parse/contract.js";
import { chainEvent } from "../../parse/log.js";
import { findTaskFolder, listTaskFolders } from "../../repo/task-folders.js";
import { locked, tasksElsewhere } from "../access.js";
import { toolNames } from "../agents/tools.js";
import { writeFolder } from "../disk/write.js";
import { now } from "../environment.js";
import type { Plane } from "../open.js";
import { deriveShape, requireKnown, taxonomyOf } from "../routing/shape.js";

/** The flags that state a contract's terms. */
export interface TermOptions {
  readonly risk?: string;
  readonly target?: readonly string[];
  readonly forbid?: readonly string[];
  readonly accept?: readonly string[];
  readonly command?: readonly string[];
  readonly dependsOn?: readonly string[];
}

export interface NewTask extends TermOptions {
  readonly id?: string;
  readonly feature?: string;
  readonly purpose?: string;
  readonly readOnly?: boolean;
  readonly phase?: string;
  readonly brief?: string;
  readonly tool?: string;
  readonly reviewTool?: string;
  readonly routingZone?: string;
  readonly routingAxis?: readonly string[];
  readonly routingRationale?: string;
}

// Safe as a folder on every system, as a branch, and as a word in a command.
const VALID_ID = /^(?!.*\.\.)(?!.*\.lock$)[\p{L}\p{N}](?:[\p{L}\p{N}_.-]{0,98}[\p{L}\p{N}])?$/u;

/** The contract's list keys, with the values that the flags give them. */
export function listTerms(plane: Plane, terms: TermOptions): Record<string, readonly string[]> {
  const folders = listTaskFolders(plane.folder);
  return {
    depends_on: (terms.dependsOn ?? []).map((typed) => findTaskFolder(folders, typed).id),
    target_files: terms.target ?? [],
    forbidden_files: terms.forbid ?? [],
    acceptance_tests: terms.accept ?? [],
    commands: terms.command ?? [],
  };
}

function assignment(
  plane: Plane,
  { tool, reviewTool, routingZone, routingAxis, routingRationale, phase }: NewTask,
): object {
  const [executor, reviewer] = [tool?.toLowerCase(), reviewTool?.toLowerCase()];
  requireKnown("tool", [executor, reviewer], toolNames(plane));
  const shape =
    (routingZone ?? routingAxis ?? routingRationale) &&
    deriveShape(taxonomyOf(plane.config.settings), routingZone?.toLowerCase(), routingAxis ?? []);
  const unset = shape || phase ? "pending" : undefined;
  return {
    preferred_tool: executor ?? unset,
    review_tool: reviewer ?? unset,
    ...(shape && {
      routing_zone: shape.zone,
      routing_axes: Object.entries(shape.axes).map((pair) => pair.join("=")),
      routing_rationale: routingRationale,
    }),
  };
}

function nextId(taken: readonly string[], title: string): string {
  const highest = taken.reduce((most, id) => Math.max(most, Number(/^task_(\d{1,9})(?!\d)/.exec(id)?.[1] ?? 0)), 0);
  return [`task_${String(highest + 1).padStart(2, "0")}`, slugOf(title, "_", 32)].filter(Boolean).join("_");
}

export function createTask(plane: Plane, title: string, options: NewTask): Promise<{ id: string; path: string }> {
  return locked(plane, async () => {
    const taken = [...listTaskFolders(plane.folder), ...(await tasksElsewhere(plane)).map(({ folder }) => folder)].map(
      ({ id }) => id,
    );
    const id = options.id ?? nextId(taken, title);
    if (!VALID_ID.test(id))
      throw new Failure(
        "usage",
        `"${id}" cannot be a task's id.`,
        "Use up to 100 letters, digits, _, - and dots, starting and ending with a letter or digit.",
      );
    if (taken.some((other) => other.toLowerCase() === id.toLowerCase()))
      throw new Failure("conflict", `There is already a task "${id}".`, "Choose another id, or leave --id out.");

    const terms = {
      id,
      title,
      feature: options.feature,
      risk: options.risk ?? "medium",
      isolation_strategy: options.readOnly ? READ_ONLY : undefined,
      input_contract: options.purpose,
      phase: options.phase,
      ...listTerms(plane, options),
      ...assignment(plane, options),
    };
    const contract = stringify(terms, {
      lineWidth: 0,
      defaultStringType: "QUOTE_DOUBLE",
      defaultKeyType: "PLAIN",
      doubleQuotedAsJSON: true,
    });
    const [fault] = parseContractText(contract, id).diagnostics;
    if (fault) throw new Failure("usage", fault.message, fault.fix);

    const path = `${TASKS_FOLDER}/queue/${id}`;
    writeFolder(plane.folder, path, {
      [CONTRACT_FILE]: contract,
      "brief.md": `# Brief\n\n${options.brief ?? "<!-- What is wanted, why, and what the executor must know before starting. -->"}\n`,
      [LOG_FILE]: `${JSON.stringify(chainEvent(id, undefined, now(), { type: "created" }))}\n`,
    });
    return { id, path };
  });
}
