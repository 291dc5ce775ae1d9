// The packages as the branch has them and as it found them, and the tests that they define.
import { blobOf, type Change } from "../../model/change.js";
import { type Package, PYTHON_TEST } from "../../model/code.js";
import type { RepoPath } from "../../model/paths.js";
import { unique } from "../../model/plain-data.js";
import type { Policy, Sensor } from "../../model/policy.js";
import { testSensorsOf } from "../../project/extensions.js";
import { listedReader } from "../../project/linked-files.js";
import type { Blobs } from "../../repo/blobs.js";
import { definesPackages, isManifest } from "../../validate/code/manifests.js";
import type { BranchFacts } from "../case/facts.js";

/** One repository's changes, and where their earlier versions are read from. */
export interface ChangeSource {
  readonly changes: readonly Change[];
  readonly blobs: Blobs;
}

/** An extension that is enabled already runs the same tests, as a sensor with the same id. */
export function projectTestsOf(policy: Policy, packages: readonly Package[]): Sensor[] {
  if (!policy.projectTests || policy.commands.length > 0) return [];
  const sensors = unique(packages.map(({ ecosystem }) => ecosystem)).flatMap(testSensorsOf);
  return sensors.filter(({ id }) => !policy.sensors.some((enabled) => enabled.id === id));
}

/** Many Python projects have tests and no pyproject.toml. */
export function guessCommands(files: readonly RepoPath[]): string[] {
  const hasPythonTests = files.some((path) => PYTHON_TEST.test(path));
  return hasPythonTests ? testSensorsOf("python").map(({ command }) => command) : [];
}

async function manifestsAtBase(sources: readonly ChangeSource[]): Promise<Map<RepoPath, Buffer>> {
  const manifests = new Map<RepoPath, Buffer>();
  for (const { changes, blobs } of sources) {
    const changed = changes.filter(({ path, before }) => before && definesPackages(path));
    const found = await blobs.read(changed.map(({ before }) => blobOf(before)));
    for (const { path, before } of changed) {
      const bytes = found.get(blobOf(before));
      if (bytes instanceof Buffer) manifests.set(path, bytes);
    }
  }
  return manifests;
}

/** `files` are those of the work tree. */
export async function readPackages(
  root: string,
  files: readonly RepoPath[],
  sources: readonly ChangeSource[],
  policy: Policy,
): Promise<Pick<BranchFacts, "packages" | "basePackages" | "projectTests">> {
  const changes = sources.flatMap((source) => source.changes);
  const changesManifests = changes.some(({ path }) => definesPackages(path));
  if (!changesManifests && !files.some(isManifest)) return { packages: [], basePackages: [], projectTests: [] };

  const { findPackages } = await import("../../validate/code/packages.js");
  const read = listedReader(root, new Set(files));
  const packages = findPackages([...files].sort(), read);
  const deleted = changes.filter(({ before, after }) => before && !after).map(({ path }) => path);
  const added = new Set(changes.filter(({ before }) => !before).map(({ path }) => path));
  // Whether a Python or Go package has anything to run follows from its files.
  const changesSourceList = [...added, ...deleted].some((path) => /\.(?:py|go)$/.test(path));
  let basePackages = packages;
  if (changesManifests || changesSourceList) {
    const baseFiles = [...files.filter((path) => !added.has(path)), ...deleted].sort();
    const earlier = await manifestsAtBase(sources);
    const readAtBase = (path: RepoPath): Buffer | undefined => {
      if (added.has(path)) return undefined;
      return earlier.get(path) ?? read(path);
    };
    basePackages = findPackages(baseFiles, readAtBase);
  }
  return { packages, basePackages, projectTests: projectTestsOf(policy, packages) };
}
