// Finds the products and their packages, from manifests alone.
import { MANIFESTS, type Package } from "../../model/code.js";
import { groupBy, unique } from "../../model/collections.js";
import { baseName, childPath, folderOf, productAt, type RepoPath } from "../../model/paths.js";
import { Fields } from "../../parse/fields.js";
import { IMPLIED_TEST_SCRIPT, normalName, parsePackage } from "../../parse/package-manifest.js";
import { decode } from "../../parse/source.js";
import { parseYaml } from "../../parse/yaml.js";
import type { ReadFile } from "../adoption.js";
import { anyPathTest, tidyPattern } from "../path-patterns.js";
import { isManifest, NOT_OUR_CODE } from "./manifests.js";

/** Whether a workspace's patterns name the folder, which is given from the workspace's own. */
function isMember(patterns: readonly string[], folder: string): boolean {
  const names = (chosen: readonly string[]): boolean =>
    anyPathTest(chosen.map((pattern) => `${tidyPattern(pattern)}/manifest`))(`${folder}/manifest`);
  return (
    names(patterns.filter((pattern) => !pattern.startsWith("!"))) &&
    !names(patterns.flatMap((pattern) => (pattern.startsWith("!") ? pattern.slice(1) : [])))
  );
}

/** Where a manifest names no test script, these files give its runner something to do. `tools.go` only pins tools. */
const RUNNABLE_FILES: Readonly<Record<string, RegExp>> = {
  "pyproject.toml": /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/,
  "go.mod": /(?<!(?:^|\/)tools)\.go$/,
};

/** The manifests that have such a file below them, with no nearer manifest of their kind above that file. */
function manifestsWithRunnableFiles(files: readonly RepoPath[]): Set<RepoPath> {
  const found = new Set<RepoPath>();
  for (const [name, runnable] of Object.entries(RUNNABLE_FILES)) {
    const homes = new Set(files.filter((path) => baseName(path) === name).map(folderOf));
    for (const path of homes.size > 0 ? files.filter((file) => runnable.test(file)) : []) {
      let folder = folderOf(path);
      while (folder && !homes.has(folder)) folder = folderOf(folder);
      found.add(childPath(folder, name));
    }
  }
  return found;
}

/** Below a workspace, its members count. Elsewhere every manifest does, but for fixtures, examples and dependencies. */
export function findPackages(files: readonly RepoPath[], read: ReadFile): Package[] {
  const textOf = (path: RepoPath): string => decode({ path, bytes: read(path) ?? new Uint8Array() }).text;
  const tested = manifestsWithRunnableFiles(files);
  const all = files.filter(isManifest).map((manifest) => {
    const [ecosystem = "node", folder] = [MANIFESTS.get(baseName(manifest)), folderOf(manifest)];
    const facts = parsePackage(ecosystem, textOf(manifest));
    const pnpm =
      ecosystem === "node"
        ? new Fields(parseYaml(textOf(childPath(folder, "pnpm-workspace.yaml"))).value).texts("packages")
        : [];
    return {
      ...facts,
      scripts: tested.has(manifest) ? IMPLIED_TEST_SCRIPT : facts.scripts,
      members: pnpm.length > 0 ? pnpm : facts.members,
      ecosystem,
      folder,
      manifest,
      product: productAt(folder),
    };
  });
  return [...groupBy(all, ({ product, ecosystem }) => `${product} ${ecosystem}`).values()].flatMap((kin) => {
    const workspaces = kin.filter(({ members }) => members?.length);
    const counted = kin.filter(({ folder, product }) => {
      const above = workspaces.filter(
        (one) => one.folder !== folder && (!one.folder || folder.startsWith(`${one.folder}/`)),
      );
      const isAside = (path: string): boolean => NOT_OUR_CODE.test(`${path.slice(product.length)}/`);
      if (above.length === 0) return !isAside(folder);
      return above.some(
        (one) =>
          !isAside(one.folder) && isMember(one.members ?? [], folder.slice(one.folder ? one.folder.length + 1 : 0)),
      );
    });
    const byName = new Map(
      counted.flatMap(({ name, ecosystem, manifest }) =>
        name ? [[normalName(ecosystem, name), manifest] as const] : [],
      ),
    );
    return counted.map(({ name, dependencies, members, scripts = new Map(), ...rest }) => ({
      ...rest,
      scripts,
      isPackage: name !== undefined || !members?.length,
      name: name ?? (baseName(rest.folder) || rest.manifest),
      needs: unique(dependencies.flatMap((needed) => byName.get(normalName(rest.ecosystem, needed)) ?? [])).filter(
        (other) => other !== rest.manifest,
      ),
      isWorkspace: Boolean(members?.length),
    }));
  });
}
