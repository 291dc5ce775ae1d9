// Loads the extensions that the work tree's configuration enables.

import { Failure } from "../model/failure.js";
import type { RepoPath } from "../model/paths.js";
import { unique } from "../model/plain-data.js";
import type { Extension } from "../parse/extension.js";
import { BUILT_IN, findExtension, manifestPaths } from "../project/extensions.js";
import { type Project, readText } from "../project/project.js";

/** Tells whether a file may be used as a source. */
export type Accepts = (path: RepoPath) => boolean;

/** The extension, or why it cannot be used. Undefined if its only manifest is not accepted. */
function tryExtension({ folder, config }: Project, name: string, accepts: Accepts): Extension | string | undefined {
  const present = manifestPaths(name, config.policy).flatMap((path) => readText(folder, path) ?? []);
  const accepted = present.filter(({ path }) => accepts(path));
  if (present.length > 0 && accepted.length === 0 && !BUILT_IN.includes(name)) return undefined;
  return findExtension(name, config.policy, (path) => accepted.find((source) => source.path === path));
}

/** Throws if one is missing or malformed. */
export function loadExtensions(project: Project, accepts: Accepts = () => true): Extension[] {
  const all = unique(project.config.policy.extensions).flatMap((name) => tryExtension(project, name, accepts) ?? []);
  const faults = all.filter((one) => typeof one === "string");
  if (faults.length > 0) throw new Failure("usage", faults.join("\n"), "Fix it, or take it out of extensions.enabled.");
  return all.filter((one) => typeof one !== "string");
}
