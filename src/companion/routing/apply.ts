// `ai route explain` and `ai route apply`.
import { Failure } from "../../model/failure.js";
import { assigned } from "../../model/local-tools.js";
import { childPath } from "../../model/paths.js";
import { CONTRACT_FILE, type TaskFolder } from "../../model/task-folder.js";
import { Fields } from "../../parse/fields.js";
import { decode } from "../../parse/source.js";
import { parseYaml } from "../../parse/yaml.js";
import { readRegularFile } from "../../repo/files.js";
import { findTask, locked } from "../access.js";
import { readLocalTools } from "../agents/tools.js";
import { writeFile } from "../disk/write.js";
import { editYaml } from "../disk/yaml-edit.js";
import type { Plane } from "../open.js";
import { hasOwnRationale, routeContract, type ToolChoice } from "./choose-tools.js";

const ASSIGNMENT = ["preferred_tool", "review_tool", "routing_profile", "routing_reasoning_level"];

function readContract(plane: Plane, folder: TaskFolder) {
  const path = childPath(folder.path, CONTRACT_FILE);
  const bytes = readRegularFile(plane.folder, path) ?? Buffer.alloc(0);
  const { value, error } = parseYaml(decode({ path, bytes }).text);
  if (error) throw new Failure("usage", `${path}:${error.line} is not valid YAML: ${error.message}.`, error.fix);
  return { path, text: bytes.toString(), fields: new Fields(value) };
}

export const explainRoute = (plane: Plane, folder: TaskFolder): ToolChoice =>
  routeContract(plane.config.settings, readLocalTools(plane), readContract(plane, folder).fields);

/** The contract's keys that the route would change, with their new values. */
function keysToFill(fields: Fields, route: ToolChoice, reconciliation?: string): Map<string, string> {
  const changes = new Map<string, string>();
  const { executor, reviewer, zone, band } = route;
  if (!executor) return changes;
  const isSettled = (key: string): boolean => !reconciliation && assigned(fields.word(key)) !== undefined;
  const rationale = `Routed: ${executor.profile} of ${executor.tool} ranks first for ${band} work in ${zone}.`;
  const previous = ASSIGNMENT.map((key) => `${key}=${fields.text(key) ?? "unset"}`).join(", ");
  const wanted = {
    preferred_tool: executor.tool,
    review_tool: reviewer?.tool ?? "pending",
    routing_policy_version: String(route.policyVersion),
    routing_complexity_band: band,
    routing_profile_tool: executor.tool,
    routing_profile: executor.profile,
    routing_reasoning_level: executor.reasoning,
    routing_provenance: isSettled("preferred_tool") ? "explicit_owner" : "router",
    routing_rationale: hasOwnRationale(fields) ? undefined : rationale,
    routing_reconciliation: reconciliation,
    routing_previous: reconciliation ? previous : undefined,
  };
  for (const [key, value] of Object.entries(wanted)) {
    if (value && value !== fields.text(key) && !isSettled(key)) changes.set(key, value);
  }
  return changes;
}

/** Fills what is unset or pending. With a `reconciliation` it replaces an assignment, and records what that was. */
export function applyRoute(
  plane: Plane,
  typed: string,
  reconciliation?: string,
): Promise<{ task: string; route: ToolChoice; filled: string[] }> {
  return locked(plane, async () => {
    const folder = await findTask(plane, typed);
    const { path, text, fields } = readContract(plane, folder);
    const route = routeContract(plane.config.settings, readLocalTools(plane), fields, Boolean(reconciliation));
    const changes = keysToFill(fields, route, reconciliation);
    if (changes.size > 0 && folder.state !== "queue")
      throw new Failure(
        "refused",
        `${folder.id} has started, so its contract is pinned.`,
        `Edit ${path}, then: ai task amend ${folder.id} --reason TEXT`,
      );
    let edited = text;
    for (const [key, value] of changes) edited = editYaml(edited, key, value);
    if (edited !== text) writeFile(plane.folder, path, edited);
    return { task: folder.id, route, filled: [...changes.keys()] };
  });
}
