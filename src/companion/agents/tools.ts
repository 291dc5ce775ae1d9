// This checkout's choice of tools, and which of them gets a piece of work.
import { Failure } from "../../model/failure.js";
import { assigned, type LocalTools, TOOL_ROLES, TOOLS_FILE, type ToolRole } from "../../model/local-tools.js";
import { isMapping } from "../../model/schemas/fields.js";
import type { Contract } from "../../model/task.js";
import { Fields } from "../../parse/fields.js";
import { parseYaml } from "../../parse/yaml.js";
import { type Project, readText } from "../../project/project.js";
import { localFolder } from "../../repo/local.js";
import { removeFile, writeFile } from "../disk/write.js";
import { asJson } from "../environment.js";
import { requireKnown } from "../routing/shape.js";

const VERSION = 2;

export type ToolChoices = Partial<Record<`${ToolRole | "default"}Tool`, string>> & {
  readonly enable?: readonly string[];
  readonly disable?: readonly string[];
  /** Each is `TOOL=PROFILE`. */
  readonly profile?: readonly string[];
  readonly reset?: boolean;
};

export const toolNames = ({ config }: Project): string[] =>
  config.settings.tools ? Object.keys(config.settings.tools) : [...config.policy.families.keys()];

function readToolsFile(root: string): Fields {
  const { value, error } = parseYaml(readText(root, TOOLS_FILE)?.text ?? "{}");
  const fields = new Fields(value);
  const version = fields.text("version") ?? "1";
  const fault = error?.message ?? (!isMapping(value) && "it is not a JSON object");
  if (fault || !(Number(version) <= VERSION))
    throw new Failure(
      "usage",
      `${TOOLS_FILE} cannot be read: ${fault || `its version is ${version}, and this release reads up to ${VERSION}`}.`,
      "Mend it, or run: ai tools configure --reset",
    );
  return fields;
}

export function readLocalTools(project: Project): LocalTools {
  const fields = readToolsFile(project.folder);
  const [defaults, profiles] = [fields.part("defaults"), fields.part("routing").part("profiles")];
  const enabled = fields.texts("enabled_tools").map((name) => name.toLowerCase());
  return {
    enabled,
    defaults: Object.fromEntries(TOOL_ROLES.map((role) => [role, defaults.word(`${role}_tool`)])),
    profiles: new Map(
      enabled.flatMap((tool) => (profiles.texts(tool).length > 0 ? [[tool, profiles.texts(tool)]] : [])),
    ),
  };
}

/** Changes what the flags name, and keeps the rest. */
export function configureTools(project: Project, choices: ToolChoices): void {
  const root = project.folder;
  if (choices.reset) removeFile(root, TOOLS_FILE);
  const lower = (names: readonly string[] = []): string[] => names.map((name) => name.toLowerCase());
  const [before, enable, disable] = [readLocalTools(project), lower(choices.enable), lower(choices.disable)];
  const names = toolNames(project);
  requireKnown("tool", [...enable, ...disable], names);
  const enabled = names.filter((name) => [...before.enabled, ...enable].includes(name) && !disable.includes(name));
  const chosen = lower(choices.profile).map((typed) => typed.split("="));
  const defaults = TOOL_ROLES.map((role) => {
    const typed = (choices[`${role}Tool`] ?? choices.defaultTool)?.toLowerCase();
    if (typed && !enabled.includes(typed))
      throw new Failure("usage", `${typed} is not enabled.`, `Add --enable ${typed}`);
    return [`${role}_tool`, typed ?? enabled.find((name) => name === before.defaults[role])];
  });
  for (const [tool = "", profile = ""] of chosen) {
    requireKnown("enabled tool", [tool], enabled);
    requireKnown(`profile of ${tool}`, [profile], Object.keys(project.config.settings.tools?.[tool]?.profiles ?? {}));
  }
  const profiles = enabled.map((tool) => {
    const named = chosen.flatMap(([of, profile]) => (of === tool ? [profile] : []));
    return [tool, named.length > 0 ? named : before.profiles.get(tool)];
  });
  if (choices.reset && enabled.length === 0) return;
  const catalogs = readToolsFile(root).part("routing").take("catalogs") ?? {};
  localFolder(root);
  writeFile(
    root,
    TOOLS_FILE,
    asJson({
      version: VERSION,
      enabled_tools: enabled,
      defaults: Object.fromEntries(defaults),
      routing: { profiles: Object.fromEntries(profiles), catalogs },
    }),
  );
}

export const defaultTool = (project: Project, local: LocalTools, role: ToolRole): string | undefined =>
  local.defaults[role] ?? project.config.settings.defaults?.[`${role}_tool`]?.toLowerCase();

export function requireEnabled({ enabled }: LocalTools, tool: string): void {
  if (!enabled.includes(tool))
    throw new Failure(
      "refused",
      `${tool} is not enabled in this checkout${enabled.length > 0 ? `; ${enabled.join(", ")} will not stand in for it` : ""}.`,
      `Run: ai tools configure --enable ${tool}`,
    );
}

/** The contract's choice, else the default for such work. No other tool is ever put in its place. */
export function toolFor(project: Project, contract: Contract, work: "review" | "planning" | "own"): string {
  const local = readLocalTools(project);
  const role = work === "own" ? (TOOL_ROLES.find((one) => one === contract.phase) ?? "implementation") : work;
  const named = { own: contract.preferredTool, review: contract.reviewTool, planning: undefined }[work];
  const tool = assigned(named) ?? defaultTool(project, local, role);
  if (!tool)
    throw new Failure(
      "refused",
      `No tool is chosen for the ${role} of ${contract.id}.`,
      `Run: ai tools configure --enable TOOL --${role}-tool TOOL`,
    );
  requireKnown("tool", [tool], toolNames(project));
  requireEnabled(local, tool);
  return tool;
}
