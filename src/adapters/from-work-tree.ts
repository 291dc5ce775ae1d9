// What `ai sync` should generate from the work tree.
import type { ManifestEntry, Wanted } from "../model/manifest.js";
import type { RepoPath } from "../model/paths.js";
import { parseConfig } from "../parse/config.js";
import type { Project } from "../project/project.js";
import { type Accepts, loadExtensions } from "./enabled-extensions.js";
import { guidanceReader } from "./guidance.js";
import { planAdapters } from "./plan.js";

/** The Python tool records its command as it was typed. */
export const isSynced = ({ command }: ManifestEntry): boolean => /(?:^|\s)sync$/.test(command);

/** Only the project's own layer counts, so that every machine generates the same bytes. */
export function wantedAdapters(project: Project, accepts: Accepts): Map<RepoPath, Wanted> {
  const layers = project.config.layers.filter(({ name, source }) => name === "project" && accepts(source.path));
  const { settings } = parseConfig(layers);
  const extensions = loadExtensions(project, accepts);
  return planAdapters(settings, extensions, guidanceReader(project.folder, extensions, accepts).all());
}
