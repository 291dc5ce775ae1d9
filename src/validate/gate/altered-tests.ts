// Finds where a branch removes or replaces the scripts that the project's checks run. That is a change to policy.
import type { Change } from "../../model/change.js";
import type { Package } from "../../model/code.js";
import { folderOf } from "../../model/paths.js";
import type { Policy } from "../../model/policy.js";
import { holds } from "../code/affected.js";
import { definesPackages } from "../code/manifests.js";
import { pathTest } from "../path-patterns.js";
import type { BranchFacts } from "./facts.js";

const SCRIPT_RUNNER = /\b(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all2?|turbo|nx|lerna|nr|node --run)\b/;

/** The scripts that a command line may call, as in `npm run lint` or `run-s "test:*"`. */
function scriptsNamedIn(line: string, scripts: Package["scripts"]): string[] {
  if (!SCRIPT_RUNNER.test(line)) return [];
  const words = line.split(/[\s"'&|;()]+/).map((word) => word.replace(/^(?:npm|pnpm|yarn):/, ""));
  const tests = words
    .filter(Boolean)
    .map((word) => (word.includes("*") ? pathTest(word) : (name: string) => name === word));
  return [...scripts.keys()].filter((name) => tests.some((test) => test(name)));
}

/** Each script that the checks reach in this package, with its line. */
function checkedScripts({ scripts }: Package, policy: Policy): Map<string, string> {
  const sensors = policy.sensors.filter(({ severity }) => severity === "blocking");
  const lines = [...policy.commands, ...sensors.map(({ command }) => command)];
  const names = new Set([
    ...(policy.projectTests ? ["test"] : []),
    ...sensors.flatMap(({ script }) => script ?? []),
    ...lines.flatMap((line) => scriptsNamedIn(line, scripts)),
  ]);
  const reached = new Map<string, string>();
  // The set grows while it is walked.
  for (const name of names) {
    const line = scripts.get(name);
    if (line === undefined) continue;
    reached.set(name, line);
    for (const next of [`pre${name}`, `post${name}`, ...scriptsNamedIn(line, scripts)]) names.add(next);
  }
  return reached;
}

function describeAlteration(before: Package, after: Package | undefined, policy: Policy): string | undefined {
  const old = checkedScripts(before, policy);
  // Cargo and Go find their tests with no script.
  const needsNoScript = before.ecosystem === "rust" || before.ecosystem === "go";
  const hadTests = needsNoScript ? policy.projectTests : old.size > 0;
  if (!hadTests) return undefined;
  // npm reads some files that we cannot, such as one with a Latin-1 byte in it.
  if (after?.fault && !before.fault) return `makes ${before.manifest} unreadable`;
  if (!after || (before.ecosystem === "python" && after.scripts.size === 0))
    return `removes the tests of ${before.manifest}`;
  const current = checkedScripts(after, policy);
  const name = [...old.keys(), ...current.keys()].find((script) => old.get(script) !== current.get(script));
  if (name === undefined) return undefined;
  return `${after.scripts.has(name) ? "changes" : "removes"} the "${name}" script of ${before.manifest}`;
}

/** Whether this change could be the one that altered the package: its manifest, a workspace's above it, or a lost file. */
function bearsOn({ path, after }: Change, one: Package): boolean {
  if (!definesPackages(path)) return !after && one.ecosystem === "python" && holds(one, path);
  const folder = folderOf(path);
  return !folder || one.manifest.startsWith(`${folder}/`);
}

/** What `changes`, which are some of the branch's, do to the project's tests. */
export function alteredTests({ packages, basePackages, policy }: BranchFacts, changes: readonly Change[]): string[] {
  if (basePackages === packages) return [];
  const present = new Map(packages.map((one) => [one.manifest, one]));
  return basePackages.flatMap((one) => {
    const alteration = describeAlteration(one, present.get(one.manifest), policy);
    return alteration && changes.some((change) => bearsOn(change, one)) ? alteration : [];
  });
}
