// Finds where a branch removes or replaces what the project's checks run. That is a change to policy.
import { type Change, textsOf } from "../../model/change.js";
import type { Ecosystem, Package } from "../../model/code.js";
import { folderOf } from "../../model/paths.js";
import { rememberFor } from "../../model/plain-data.js";
import type { Policy } from "../../model/policy.js";
import { isInPackage } from "../../validate/code/affected.js";
import { definesPackages } from "../../validate/code/manifests.js";
import { pathTest } from "../../validate/path-patterns.js";
import type { BranchFacts } from "./facts.js";

const SCRIPT_RUNNER = /\b(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all2?|turbo|nx|lerna|nr|node --run)\b/;

/** The scripts that a command line may call, as in `npm run lint` or `run-s "test:*"`. */
function scriptsNamedIn(line: string, scripts: Package["scripts"]): string[] {
  if (!SCRIPT_RUNNER.test(line)) return [];
  const words = line.split(/[\s"'&|;()]+/).map((word) => word.replace(/^(?:npm|pnpm|yarn):/, ""));
  const globs = words.filter((word) => word.includes("*")).map((word) => pathTest(word));
  return [...scripts.keys()].filter((name) => name && (words.includes(name) || globs.some((matches) => matches(name))));
}

/**
 * Each script that the checks reach in this package, with its line. `callers` are the lines that they reach in the
 * workspaces, which may run a script in every member.
 */
export function checkedScripts({ scripts }: Package, policy: Policy, callers: readonly string[]): Map<string, string> {
  const sensors = policy.sensors.filter(({ severity }) => severity === "blocking");
  const lines = [...policy.commands, ...sensors.map(({ command }) => command), ...callers];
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

function describeAlteration(
  before: Package,
  after: Package | undefined,
  policy: Policy,
  callers: readonly string[],
): string | undefined {
  const old = checkedScripts(before, policy, callers);
  // A crate always has something for Cargo to run.
  const hadTests = before.ecosystem === "rust" ? policy.projectTests : old.size > 0;
  if (!hadTests) return undefined;
  // npm reads some files that we cannot, such as one with a Latin-1 byte in it.
  if (after?.fault && !before.fault) return `makes ${before.manifest} unreadable`;
  if (!after) return `removes the tests of ${before.manifest}`;
  // Outside Node a package has one script, its tests, and only for as long as it has anything to run.
  const lostItsTests = before.ecosystem !== "node" && after.scripts.size < before.scripts.size;
  if (lostItsTests) return `removes the tests of ${before.manifest}`;
  const current = checkedScripts(after, policy, callers);
  const name = [...old.keys(), ...current.keys()].find((script) => old.get(script) !== current.get(script));
  if (name === undefined) return undefined;
  const verb = after.scripts.has(name) ? "changes" : "removes";
  return `${verb} the "${name}" script of ${before.manifest}`;
}

/** Whether this change could be the one that altered the package: its manifest, a workspace's above it, or a lost file. */
function bearsOn({ path, after }: Change, one: Package): boolean {
  if (!definesPackages(path)) return !after && one.ecosystem !== "node" && isInPackage(one, path);
  const folder = folderOf(path);
  return !folder || one.manifest.startsWith(`${folder}/`);
}

/** Files that decide what a test command really starts. With no `setting`, any change to the file does. */
const LAUNCH_FILES: readonly { ecosystem: Ecosystem; file: RegExp; setting?: RegExp }[] = [
  {
    ecosystem: "node",
    file: /(?:^|\/)\.npmrc$/,
    setting: /^.*(?:script.shell|node.options|ignore.scripts|workspace).*/gim,
  },
  { ecosystem: "node", file: /(?:^|\/)node_modules\/\.bin\// },
  { ecosystem: "python", file: /(?:^|\/)(?:_?pytest(?:\.pyc?|\/__(?:init|main)__\.py))$/ },
  {
    ecosystem: "python",
    file: /(?:^|\/)(?:\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml)$/,
    // A value goes on over the indented lines below it.
    setting: /\b(?:addopts|testpaths|norecursedirs|python_(?:files|classes|functions))["']?\s*[=:].*(?:\r?\n[ \t].*)*/g,
  },
  { ecosystem: "rust", file: /(?:^|\/)\.cargo\/config(?:\.toml)?$/, setting: /^.*\brunner\b.*/gm },
];

function altersSetting({ content }: Change, setting: RegExp): boolean {
  const texts = textsOf(content);
  return !texts || String(texts.before.match(setting)) !== String(texts.after.match(setting));
}

/** Only beside a manifest or above one does such a file have any effect on the command. */
function altersLaunch(change: Change, { basePackages }: BranchFacts): boolean {
  return LAUNCH_FILES.some(({ ecosystem, file, setting }) => {
    if (!file.test(change.path)) return false;
    const folder = change.path.replace(file, "");
    const isBelow = (one: Package): boolean => !folder || one.manifest.startsWith(`${folder}/`);
    if (!basePackages.some((one) => one.ecosystem === ecosystem && isBelow(one))) return false;
    return !setting || altersSetting(change, setting);
  });
}

interface Alteration {
  readonly altered: Package;
  readonly words: string;
}

function findAlterations({ packages, basePackages, policy }: BranchFacts): Alteration[] {
  if (basePackages === packages) return [];
  const present = new Map(packages.map((one) => [one.manifest, one]));
  const workspaces = basePackages.filter(({ isWorkspace }) => isWorkspace);
  const callers = workspaces.flatMap((workspace) => [...checkedScripts(workspace, policy, []).values()]);
  return basePackages.flatMap((altered) => {
    const words = describeAlteration(altered, present.get(altered.manifest), policy, callers);
    return words ? { altered, words } : [];
  });
}

const alterationsOf = rememberFor(findAlterations);

function alteredPackages(branch: BranchFacts, changes: readonly Change[]): string[] {
  const own = alterationsOf(branch).filter(({ altered }) => changes.some((change) => bearsOn(change, altered)));
  return own.map(({ words }) => words);
}

/** What `changes`, which are some of the branch's, do to the project's tests. */
export function alteredTests(branch: BranchFacts, changes: readonly Change[]): string[] {
  const { projectTests, commands } = branch.policy;
  const hasTests = projectTests || commands.length > 0;
  const launches = hasTests ? changes.filter((change) => altersLaunch(change, branch)) : [];
  return [
    ...alteredPackages(branch, changes),
    ...launches.map(({ path }) => `changes how the tests are started, in ${path}`),
  ];
}
