// Tells a manifest by its name. It is apart from the parsers, so that a repository with none never loads them.
import { MANIFESTS } from "../../model/code.js";
import { baseName } from "../../model/paths.js";

export const isManifest = (path: string): boolean =>
  MANIFESTS.has(baseName(path)) && !/(?:^|\/)node_modules\//.test(path);

/** The files that say which packages there are. */
export const definesPackages = (path: string): boolean => isManifest(path) || baseName(path) === "pnpm-workspace.yaml";
