// Finds the products and their packages, from manifests alone.
import { MANIFESTS, type Package, PYTHON_TEST } from "../../model/code.js";
import { baseName, childPath, folderOf, productAt, type RepoPath } from "../../model/paths.js";
import { rememberFor, unique } from "../../model/plain-data.js";
import type { ReadListed } from "../../model/source.js";
import { Fields } from "../../parse/fields.js";
import { IMPLIED_TEST_SCRIPT, normalName, type PackageFacts, parsePackage } from "../../parse/package-manifest.js";
import { decode } from "../../parse/source.js";
import { parseYaml } from "../../parse/yaml.js";
import { anyPathTest, tidyPattern } from "../path-patterns.js";
import { familiesOf } from "./affected.js";
import { isManifest } from "./manifests.js";

/** What a manifest says, and where it is. It may turn out not to count as a package. */
type Candidate = PackageFacts & Pick<Package, "ecosystem" | "folder" | "manifest" | "product">;

const NOT_OUR_CODE =
  /(?:^|\/)(?:\.[^/]+|node_modules|vendor|third[_-]party|site-packages|venv|(?:__)?fixtures(?:__)?|testdata|tests?|examples?|templates?)\//;

/** Where a manifest names no test script, these files give its runner something to do. `tools.go` only pins tools. */
const RUNNABLE_FILES: Readonly<Record<string, RegExp>> = {
  "pyproject.toml": PYTHON_TEST,
  "go.mod": /(?<!(?:^|\/)tools)\.go$/,
};

/** The manifests that have such a file below them, with no nearer manifest of their kind above that file. */
function manifestsWithRunnableFiles(files: readonly RepoPath[]): Set<RepoPath> {
  const found = new Set<RepoPath>();
  for (const [name, runnable] of Object.entries(RUNNABLE_FILES)) {
    const homes = new Set(files.filter((path) => baseName(path) === name).map(folderOf));
    if (homes.size === 0) continue;
    for (const path of files.filter((file) => runnable.test(file))) {
      let folder = folderOf(path);
      while (folder && !homes.has(folder)) folder = folderOf(folder);
      found.add(childPath(folder, name));
    }
  }
  return found;
}

function readText(path: RepoPath, read: ReadListed): string {
  return decode({ path, bytes: read(path) ?? new Uint8Array() }).text;
}

function pnpmMembers(folder: RepoPath, read: ReadListed): string[] {
  const { value } = parseYaml(readText(childPath(folder, "pnpm-workspace.yaml"), read));
  return new Fields(value).texts("packages");
}

function readCandidate(manifest: RepoPath, hasRunnableFiles: boolean, read: ReadListed): Candidate {
  const ecosystem = MANIFESTS.get(baseName(manifest)) ?? "node";
  const folder = folderOf(manifest);
  const facts = parsePackage(ecosystem, readText(manifest, read));
  const fromPnpm = ecosystem === "node" ? pnpmMembers(folder, read) : [];
  return {
    ...facts,
    scripts: hasRunnableFiles ? IMPLIED_TEST_SCRIPT : facts.scripts,
    members: fromPnpm.length > 0 ? fromPnpm : facts.members,
    ecosystem,
    folder,
    manifest,
    product: productAt(folder),
  };
}

const listsMembers = ({ members = [] }: Candidate): boolean => members.length > 0;

const isOurCode = ({ folder, product }: Candidate): boolean => !NOT_OUR_CODE.test(`${folder.slice(product.length)}/`);

function isBelow(folder: string, outer: string): boolean {
  return outer === "" ? folder !== "" : folder.startsWith(`${outer}/`);
}

/** Tells whether a workspace's patterns name a folder below it. */
const memberTestOf = rememberFor(({ members = [], folder: home }: Candidate) => {
  // With a file's name after both, `packages/a` matches that folder alone, and not the folders in it.
  const testOf = (patterns: string[]) => anyPathTest(patterns.map((pattern) => `${tidyPattern(pattern)}/manifest`));
  const isIncluded = testOf(members.filter((pattern) => !pattern.startsWith("!")));
  const isExcluded = testOf(members.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1)));
  return (folder: string): boolean => {
    const relative = home ? folder.slice(`${home}/`.length) : folder;
    return isIncluded(`${relative}/manifest`) && !isExcluded(`${relative}/manifest`);
  };
});

/** Below a workspace, its members count. Elsewhere every manifest does, but for fixtures, examples and dependencies. */
function isCounted(candidate: Candidate, workspaces: readonly Candidate[]): boolean {
  const above = workspaces.filter(({ folder }) => isBelow(candidate.folder, folder));
  if (above.length === 0) return isOurCode(candidate);
  return above.some((workspace) => isOurCode(workspace) && memberTestOf(workspace)(candidate.folder));
}

function packagesOfFamily(family: readonly Candidate[]): Package[] {
  const workspaces = family.filter(listsMembers);
  const counted = family.filter((candidate) => isCounted(candidate, workspaces));
  const manifestByName = new Map<string, RepoPath>();
  for (const { name, ecosystem, manifest } of counted)
    if (name) manifestByName.set(normalName(ecosystem, name), manifest);

  return counted.map((candidate) => {
    const { name, dependencies, members: _members, scripts = new Map(), ...rest } = candidate;
    const isWorkspace = listsMembers(candidate);
    const needed = dependencies.flatMap((other) => manifestByName.get(normalName(rest.ecosystem, other)) ?? []);
    return {
      ...rest,
      scripts,
      isPackage: name !== undefined || !isWorkspace,
      name: name ?? (baseName(rest.folder) || rest.manifest),
      needs: unique(needed).filter((other) => other !== rest.manifest),
      isWorkspace,
    };
  });
}

export function findPackages(files: readonly RepoPath[], read: ReadListed): Package[] {
  const runnable = manifestsWithRunnableFiles(files);
  const candidates = files.filter(isManifest).map((manifest) => readCandidate(manifest, runnable.has(manifest), read));
  return familiesOf(candidates).flatMap(packagesOfFamily);
}
