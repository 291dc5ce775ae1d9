// Runs the test commands on one tree of the experiment after another, in the copy.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RepoPath } from "../../model/paths.js";
import type { RunnerCall } from "../../model/runner-request.js";
import { count } from "../../model/wording.js";
import { pathWithin } from "../../repo/files.js";
import { isSource, namesFile } from "../../validate/file-roles.js";
import type { RunObserver } from "../run/run-commands.js";
import type { Copy } from "./copy.js";
import { copyEnvironment, movedToCopy, moveToCopy } from "./copy-environment.js";
import type { Tree } from "./experiment.js";
import { type Extra, wasBuilt } from "./ignored-files.js";
import { type Ordinary, resultOf } from "./ordinary-run.js";
import { type Lab, runTests } from "./run-tests.js";
import { replacementsFor, type Sides } from "./sides.js";
import { spoiledSources } from "./spoiled-sources.js";
import { type CommandResult, type Trial, trialOf } from "./trial.js";

export interface Bench {
  readonly lab: Lab;
  readonly copy: Copy;
  readonly sides: Sides;
  readonly ordinary: readonly Ordinary[];
  readonly isTestSide: (path: RepoPath) => boolean;
  readonly observer: RunObserver;
}

/** The ways in which a trial does less than the commands would. */
export interface Shortcuts {
  /** For each command that can be told which files to run, those files. Any other command runs whole. */
  readonly selection?: ReadonlyMap<string, readonly string[]>;
  /** Starts the runners as the command did, without the linter or type check around them. */
  readonly runnersAlone: boolean;
}

/** The target's code may loop for ever where the branch's does not. */
const TIMES_THE_ORDINARY_RUN = 10;
const LEAST_SECONDS = 120;

const TREE_WORDS = {
  old: { old: "the target's tests on its own code", new: "the branch's tests on the target's code" },
  new: { old: "the target's tests on the branch's code", new: "the branch's tests on its own code, as a control" },
  spoiled: {
    old: "the target's tests on spoiled sources, as a control",
    new: "the branch's tests on spoiled sources, as a control",
  },
};

/** What the ordinary run built is left out of the copy, and the commands that built it run again there. */
function findBuilds({ copy, ordinary }: Bench): { builders: Set<Ordinary>; outputs: Set<Extra> } {
  const builders = new Set<Ordinary>();
  const outputs = new Set<Extra>();
  for (const one of ordinary) {
    const inCopy = one.builtInCopy && new Set(one.builtInCopy);
    const isBuilt = (file: string): boolean => inCopy?.has(copy.placeOf(file)) ?? wasBuilt(file, one.period);
    const built = copy.extras.filter(({ files }) => files.some(isBuilt));
    for (const extra of built) outputs.add(extra);
    if (built.length > 0 || inCopy?.size) builders.add(one);
  }
  return { builders, outputs };
}

/** The results of a command's runners, each started by itself, as the command's own. */
function joinResults(command: string, parts: readonly CommandResult[]): CommandResult {
  const failed = parts.find(({ passed }) => !passed);
  const haveResults = parts.every(({ results }) => results);
  const results = haveResults ? parts.flatMap((part) => part.results ?? []) : undefined;
  return { command, passed: !failed, results, said: failed?.said };
}

function describeChosen(lists: readonly (readonly string[] | undefined)[]): string {
  if (lists.includes(undefined)) return "";
  const chosen = lists.flatMap((files) => files ?? []);
  return ` (${count(chosen.length, chosen.some(isSource) ? "file" : "package")})`;
}

export type RunTrial = (tree: Tree, shortcuts: Shortcuts) => Promise<Trial>;

export interface Trials {
  readonly run: RunTrial;
  /** The ignored files that every tree has as the checkout does. */
  readonly carried: readonly Extra[];
}

export function openTrials(bench: Bench): Trials {
  const { lab, copy, sides, ordinary, observer } = bench;
  const { builders, outputs } = findBuilds(bench);
  const changed = sides.code.map(({ path }) => path);
  const env = copyEnvironment(copy, lab.branch, changed, lab.runners);
  const addedTests = sides.tests.filter(({ before }) => !before).map(({ path }) => path);

  async function start({ ran }: Ordinary, files?: readonly string[], call?: RunnerCall): Promise<CommandResult> {
    const allowed = Math.max(LEAST_SECONDS, (TIMES_THE_ORDINARY_RUN * ran.milliseconds) / 1000);
    const timeoutSeconds = Math.min(allowed, lab.branch.policy.timeoutSeconds);
    const options = { root: copy.root, top: copy.top, isGuest: true, timeoutSeconds, files, onOutput: () => undefined };
    const ofCall = call && { ...movedToCopy(call.env, copy), PYTHONPATH: env.PYTHONPATH };
    return resultOf(await runTests(lab, ran.command, { ...options, call, env: { ...env, ...ofCall } }));
  }

  async function startRunners(one: Ordinary, files: readonly string[] | undefined): Promise<CommandResult> {
    const parts: CommandResult[] = [];
    for (const call of one.calls) {
      const cwd = copy.placeOf(call.cwd);
      const hasFile = files?.some((file) => pathWithin(cwd, join(copy.root, file)) !== undefined) ?? true;
      const argv = call.argv.map((word) => moveToCopy(word, copy));
      if (hasFile) parts.push(await start(one, files, { ...call, argv, cwd }));
    }
    return joinResults(one.ran.command, parts);
  }

  const canStartRunners = (one: Ordinary): boolean =>
    one.calls.length > 0 && one.calls.length === one.runners.length && !builders.has(one);

  /** The test commands that have something to run in the tree that the copy shows, each with its chosen files. */
  function testsToRun({ tests }: Tree, { selection }: Shortcuts): Map<Ordinary, string[] | undefined> {
    const chosen = new Map<Ordinary, string[] | undefined>();
    for (const one of ordinary.filter(({ isTest }) => isTest)) {
      const { command } = one.ran;
      const files = selection?.get(command)?.filter((file) => existsSync(join(copy.root, file)));
      const lacksItsTest = tests === "old" && addedTests.some((path) => namesFile(command, path));
      if (files ? files.length > 0 : !lacksItsTest) chosen.set(one, files);
    }
    return chosen;
  }

  async function run(tree: Tree, shortcuts: Shortcuts): Promise<Trial> {
    const isSpoiled = tree.code === "spoiled";
    const mixed = replacementsFor(sides, { tests: tree.tests, code: isSpoiled ? "new" : tree.code });
    const spoiled = isSpoiled ? spoiledSources(lab.branch, sides, bench.isTestSide) : [];
    copy.show(new Map([...spoiled, ...mixed]), outputs);
    const chosen = testsToRun(tree, shortcuts);
    if (chosen.size === 0) return trialOf([]);
    observer.onTrial(TREE_WORDS[tree.code][tree.tests] + describeChosen([...chosen.values()]));

    // A linter would notice spoiled sources that no test loads.
    const runnersAlone = shortcuts.runnersAlone || isSpoiled;
    const results: CommandResult[] = [];
    for (const one of ordinary) {
      if (chosen.has(one)) {
        const begin = runnersAlone && canStartRunners(one) ? startRunners : start;
        results.push(await begin(one, chosen.get(one)));
      } else if (builders.has(one)) await start(one, one.isTest ? [] : undefined);
    }
    return trialOf(results);
  }
  return { run, carried: copy.extras.filter((extra) => !outputs.has(extra)) };
}
