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

export async function readPolicy(root: string, blobs: Blobs, commit: string): Promise<CommittedPolicy> {
  async function readAll(paths: readonly string[]): Promise<(path: string) => Source | undefined> {
    const name = (path: string): string => `${commit}:./${path}`;
    const objects = await blobs.read(paths.filter((path) => !path.includes("\n")).map(name), LIMITS.sourceBytes);
    return (file) => {
      const [bytes, path] = [objects.get(name(file)), file as RepoPath];
      return bytes && decode(bytes === "large" ? { path, problem: "It is too large." } : { path, bytes });
    };
  }
  const first = await readAll([PLANE_CONFIG, SIGNERS_FILE, SENSORS_FOLDER]);
  const config = first(PLANE_CONFIG);
  const source = config && { ...config, path: `${commit.slice(0, 8)}:${config.path}` as RepoPath };
  const { policy, misread } = parseConfig(source ? [{ name: "project", source }] : []);

  const listed =
    first(SENSORS_FOLDER) && (await git(root, ["ls-tree", "-r", "-z", "--name-only", commit, "--", SENSORS_FOLDER]));
  const sensorPaths = splitOutput(listed ?? "").filter(isSensorFile);
  const read = await readAll([...sensorPaths, ...policy.extensions.flatMap((name) => manifestPaths(name, policy))]);
  const splitter = sensorPaths.length > 0 ? await import("../../parse/frontmatter.js") : undefined;
  const own = sensorPaths.map((path) =>
    parseSensor(path as RepoPath, splitter?.splitFrontmatter(read(path)?.text ?? "").yaml),
  );
  // The built-in adapters verify nothing, and are not worth reading here.
  const extensions = policy.extensions
    .filter((name) => !BUILT_IN_TOOLS.includes(name) || manifestPaths(name, policy).some(read))
    .map((name) => findExtension(name, policy, read));
  return {
    policy: {
      ...policy,
      // With a fault, only a change to policy can pass, and the one that mends a command must not have to pass it.
      commands: misread.length > 0 ? [] : policy.commands,
      sensors: [
        ...own.flatMap(({ sensor }) => sensor ?? []),
        ...extensions.flatMap((one) => (typeof one === "string" ? [] : sensorsOf(one))),
      ],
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
