// The policy as a commit has it: configuration, signers, sensors and extensions.
import { describeDiagnostic } from "../../model/diagnostic.js";
import { LIMITS } from "../../model/limits.js";
import { PLANE_CONFIG, type RepoPath } from "../../model/paths.js";
import { isSensorFile, type Policy, SENSORS_FOLDER, SIGNERS_FILE } from "../../model/policy.js";
import type { Source } from "../../model/source.js";
import { parseConfig } from "../../parse/config.js";
import { sensorsOf } from "../../parse/extension.js";
import { parseSensor } from "../../parse/sensor.js";
import { decode } from "../../parse/source.js";
import { BUILT_IN_TOOLS, findExtension, manifestPaths } from "../../project/extensions.js";
import type { Blobs } from "../../repo/blobs.js";
import { git, splitOutput } from "../../repo/git.js";

export interface CommittedPolicy {
  readonly policy: Policy;
  readonly signers?: string;
  readonly configured: boolean;
}

type ReadCommitted = (path: string) => Source | undefined;

/** Asks git for all of `paths` at once. */
async function readFiles(blobs: Blobs, commit: string, paths: readonly string[]): Promise<ReadCommitted> {
  const nameOf = (path: string): string => `${commit}:./${path}`;
  const names = paths.filter((path) => !path.includes("\n")).map(nameOf);
  const objects = await blobs.read(names, LIMITS.sourceBytes);
  return (file) => {
    const path = file as RepoPath;
    const bytes = objects.get(nameOf(path));
    if (bytes === "large") return decode({ path, problem: "It is too large." });
    return bytes && decode({ path, bytes });
  };
}

async function listSensors(root: string, commit: string): Promise<RepoPath[]> {
  const listed = await git(root, ["ls-tree", "-r", "-z", "--name-only", commit, "--", SENSORS_FOLDER]);
  return splitOutput(listed).filter(isSensorFile) as RepoPath[];
}

async function parseSensors(paths: readonly RepoPath[], read: ReadCommitted) {
  if (paths.length === 0) return [];
  const { splitFrontmatter } = await import("../../parse/frontmatter.js");
  return paths.map((path) => parseSensor(path, splitFrontmatter(read(path)?.text ?? "").yaml));
}

export async function readPolicy(root: string, blobs: Blobs, commit: string): Promise<CommittedPolicy> {
  const first = await readFiles(blobs, commit, [PLANE_CONFIG, SIGNERS_FILE, SENSORS_FOLDER]);
  const config = first(PLANE_CONFIG);
  const source = config && { ...config, path: `${commit.slice(0, 8)}:${config.path}` as RepoPath };
  const { policy, misread } = parseConfig(source ? [{ name: "project", source }] : []);

  const sensorPaths = first(SENSORS_FOLDER) ? await listSensors(root, commit) : [];
  const extensionPaths = policy.extensions.flatMap((name) => manifestPaths(name, policy));
  const read = await readFiles(blobs, commit, [...sensorPaths, ...extensionPaths]);
  const own = await parseSensors(sensorPaths, read);
  // The built-in adapters verify nothing, and are not worth reading here.
  const extensions = policy.extensions
    .filter((name) => !BUILT_IN_TOOLS.includes(name) || manifestPaths(name, policy).some(read))
    .map((name) => findExtension(name, policy, read));
  return {
    policy: {
      ...policy,
      // With a fault, only a change to policy can pass, and the one that fixes a command must not have to pass it.
      commands: misread.length > 0 ? [] : policy.commands,
      sensors: [
        ...own.flatMap(({ sensor }) => sensor ?? []),
        ...extensions.flatMap((one) => (typeof one === "string" ? [] : sensorsOf(one))),
      ],
      runners: extensions.flatMap((one) => (typeof one === "string" ? [] : (one.runners ?? []))),
      faults: [
        ...misread.map(describeDiagnostic),
        ...own.flatMap(({ diagnostics }) => diagnostics.map(describeDiagnostic)),
        ...extensions.filter((one) => typeof one === "string"),
      ],
    },
    signers: first(SIGNERS_FILE)?.text,
    configured: config !== undefined,
  };
}
