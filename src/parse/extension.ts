// Finds and reads the extensions that are enabled. Being there enables none.
import type { Ecosystem } from "../model/code.js";
import { describeDiagnostic } from "../model/diagnostic.js";
import { readPackageFile } from "../model/package-files.js";
import { childPath, folderOf, type RepoPath } from "../model/paths.js";
import { DEFAULT_POLICY, type Policy, type Sensor } from "../model/policy.js";
import { extensionSchema, type Manifest } from "../model/schemas/extension.js";
import type { Source } from "../model/source.js";
import { suggest } from "../model/wording.js";
import { misreadCommands } from "./misread-commands.js";
import { checkSchema } from "./schema-check.js";
import { toSensor } from "./sensor.js";
import { parseYaml } from "./yaml.js";

export const BUILT_IN_TOOLS = ["claude", "codex", "gemini", "antigravity", "cursor", "copilot"];
export const BUILT_IN = [...BUILT_IN_TOOLS, "rust", "node", "python", "go"];

export interface Extension extends Manifest {
  /** Undefined for a built-in one. */
  readonly folder?: RepoPath;
}

/**
 * Where a manifest may be. One in the plane may replace a built-in one. In other roots it does not, since the Python
 * tool keeps its own `claude` and `rust` there.
 */
export function manifestPaths(name: string, { extensionRoots }: Policy): RepoPath[] {
  const roots = BUILT_IN.includes(name) ? extensionRoots.slice(0, 1) : extensionRoots;
  const names = /^[\w.-]*\w$/.test(name) ? ["extension.yaml", "extension.yml", "extension.json"] : [];
  return roots.flatMap((root) => names.map((file) => childPath(root, `${name}/${file}`)));
}

/** The extension, or why it cannot be used. */
export function findExtension(
  name: string,
  policy: Policy,
  read: (path: RepoPath) => Source | undefined,
): Extension | string {
  const own = manifestPaths(name, policy).map(read).find(Boolean);
  if (!own && !BUILT_IN.includes(name)) {
    const places = policy.extensionRoots.map((root) => `${root}/${name}/`).join(" or ");
    return `The extension "${name}" is enabled, but is not built in and has no extension.yaml in ${places}. ${suggest(name, BUILT_IN, "")}`.trim();
  }
  const file = own?.path ?? (`templates/extensions/${name}.yaml` as RepoPath);
  const yaml = parseYaml(own?.text ?? readPackageFile(file), { keepCase: true });
  const { data, diagnostics } = checkSchema(yaml, extensionSchema(), "config-invalid", file);
  const misread = (data?.verify ?? []).flatMap((_, index) =>
    misreadCommands(yaml, ["verify", index, "command"], "config-invalid", file),
  );
  const [fault] = [...(own?.diagnostics ?? []), ...diagnostics, ...misread];
  if (fault || !data)
    return `The extension "${name}" is not valid. ${fault && describeDiagnostic(fault)} ${fault?.fix}`;
  if (data.id.toLowerCase() !== name) return `${file} has the id "${data.id}", but lies in the folder of "${name}".`;
  return { ...data, id: name, folder: own && folderOf(own.path) };
}

export const sensorsOf = ({ id, verify }: Extension): Sensor[] =>
  (verify ?? []).map((check) => toSensor(`${id}/${check.id}`, check));

/** How a package of this kind runs its tests, as the built-in extension of that name says. */
export function testSensorsOf(ecosystem: Ecosystem): Sensor[] {
  const extension = findExtension(ecosystem, DEFAULT_POLICY, () => undefined);
  if (typeof extension === "string") throw new Error(extension);
  return sensorsOf(extension);
}
