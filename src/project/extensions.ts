// Finds the extensions that are enabled: in the repository, or built in. Being there enables none.
import type { Ecosystem } from "../model/code.js";
import { childPath, folderOf, type RepoPath } from "../model/paths.js";
import { DEFAULT_POLICY, type Policy, type Sensor } from "../model/policy.js";
import type { Source } from "../model/source.js";
import { suggest } from "../model/wording.js";
import { type Extension, parseExtension, sensorsOf } from "../parse/extension.js";
import { readPackageFile } from "../repo/package-files.js";

/** Each has its manifest in templates/extensions/. */
export const BUILT_IN_TOOLS = ["claude", "codex", "gemini", "antigravity", "cursor", "copilot"];
export const BUILT_IN = [...BUILT_IN_TOOLS, "rust", "node", "python", "go"];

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
  if (own) return parseExtension(name, own, folderOf(own.path));
  if (!BUILT_IN.includes(name)) {
    const places = policy.extensionRoots.map((root) => `${root}/${name}/`).join(" or ");
    return `The extension "${name}" is enabled, but is not built in and has no extension.yaml in ${places}. ${suggest(name, BUILT_IN, "")}`.trim();
  }
  const path = `templates/extensions/${name}.yaml` as RepoPath;
  return parseExtension(name, { path, text: readPackageFile(path), diagnostics: [] });
}

/** The sensors of the enabled extensions. One that cannot be used has none. */
export function extensionSensors(policy: Policy, read: (path: RepoPath) => Source | undefined): Sensor[] {
  return policy.extensions.flatMap((name) => {
    const extension = findExtension(name, policy, read);
    return typeof extension === "string" ? [] : sensorsOf(extension);
  });
}

/** How a package of this kind runs its tests, as the built-in extension of that name says. */
export function testSensorsOf(ecosystem: Ecosystem): Sensor[] {
  const extension = findExtension(ecosystem, DEFAULT_POLICY, () => undefined);
  if (typeof extension === "string") throw new Error(extension);
  return sensorsOf(extension);
}
