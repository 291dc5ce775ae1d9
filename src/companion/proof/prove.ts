// Runs a branch's commands, and then finds what their tests say about its change.
import type { BranchFacts } from "../../gate/case/facts.js";
import type { CommandRun, Run } from "../../model/events.js";
import { lazy, unique } from "../../model/plain-data.js";
import type { FiredSensor } from "../../model/policy.js";
import type { Proof } from "../../model/proof.js";
import { mapStrings, redact } from "../../model/redact.js";
import { cannotFail } from "../../model/skipped-commands.js";
import { runnersOf } from "../../project/extensions.js";
import { machineSecrets } from "../../project/machine.js";
import { openCheckout } from "../../repo/checkout.js";
import { isTestFile } from "../../validate/file-roles.js";
import type { Plane } from "../open.js";
import type { ProcessOptions } from "../run/process.js";
import { type RunObserver, runCommands } from "../run/run-commands.js";
import { type Copy, openCopy } from "./copy.js";
import { copyEnvironment } from "./copy-environment.js";
import { coveragePatterns, readCoverage } from "./coverage.js";
import { keepResults } from "./last-results.js";
import { experiment, type Question } from "./plan.js";
import { eachResult, proofOf } from "./record.js";
import { type Lab, runTests } from "./run-tests.js";
import { withScratchFolder } from "./scratch-folder.js";
import { splitSides, testSideTest } from "./sides.js";
import { testPlaces } from "./test-places.js";
import { trialOf } from "./trial.js";
import { type Ordinary, resultOf } from "./trials.js";
import { watchFiles } from "./written-files.js";

export interface Order {
  readonly branch: BranchFacts;
  /** The commands that must pass, and the sensors, whose advisory ones run too. */
  readonly commands: readonly string[];
  readonly sensors: readonly FiredSensor[];
  /** The tests that evidence names. */
  readonly named: readonly string[];
  /** The untracked files that earlier runs made. */
  readonly madeEarlier: Run["created"];
}

type Finished = Omit<Ordinary, "isTest">;

const RUNS_TESTS =
  /(?<![\w/.-])(?:tests?|spec|[rv]?(?:i|py|unit|c)test|rspec|jest|mocha|ava|tap|phpunit|tox|nox)(?![\w/.-])|[\w/.-]*tests?\.\w+(?: |$)/;
const ONLY_LOOKS = /^(?:! |test |\[ |grep |rg |ls )/;

/** The commands that take part in the experiment. If none looks like tests, all of them are all that there is. */
function markTests(finished: readonly Finished[], required: readonly string[]): Ordinary[] {
  const couldBeTests = ({ ran: { command } }: Finished): boolean =>
    required.includes(command) && !cannotFail(command) && !command.includes("CASEFILE_CHANGED");
  const looksLikeTests = ({ results, ran: { command } }: Finished): boolean =>
    results !== undefined || (RUNS_TESTS.test(command) && !ONLY_LOOKS.test(command));
  const candidates = finished.filter(couldBeTests);
  const likely = candidates.filter(looksLikeTests);
  const tests = likely.length > 0 ? likely : candidates;
  return finished.map((one) => ({ ...one, isTest: tests.includes(one) }));
}

/** Runs the ordinary commands, and keeps what each said of its tests. */
function ordinaryRunner(plane: Plane, lab: Lab, top: string, copy: Copy | undefined, observer: RunObserver) {
  const finished: Finished[] = [];
  const watches = [plane.folder, ...(copy ? [copy.root] : [])].map((root) => ({
    root,
    written: watchFiles(root, coveragePatterns(lab.branch)),
  }));

  async function runIn(command: string, options: ProcessOptions, place: { top: string; inCopy: boolean }) {
    const startedAt = Date.now();
    const run = await runTests(lab, command, { ...options, ...place });
    return { ...run, startedAt, endedAt: Date.now() + 1, inCopy: place.inCopy };
  }

  async function runInCopy(command: string, options: ProcessOptions, inside: Copy): Promise<Finished> {
    const changed = lab.branch.changes.map(({ path }) => path).filter((path) => !isTestFile(path));
    const env = { ...copyEnvironment(inside, lab.branch, changed, lab.runners), ...options.env };
    const run = await runIn(command, { ...options, root: inside.root, env }, { top: inside.top, inCopy: true });
    if (run.ran.exit === 0 || run.ran.timedOut || run.results?.some(({ outcome }) => outcome === "passed")) return run;
    observer.onTrial("the same in the checkout itself, since nothing passed in the copy");
    return runIn(command, options, { top, inCopy: false });
  }

  async function start(command: string, options: ProcessOptions): Promise<CommandRun> {
    const run = copy ? await runInCopy(command, options, copy) : await runIn(command, options, { top, inCopy: false });
    finished.push(run);
    return run.ran;
  }
  return { start, finished, watches };
}

/** A command that fails before it names any test leaves nothing to compare. */
const failedSilently = ({ ran, results }: Ordinary): boolean => ran.exit !== 0 && results === undefined;

/** Names and notes come from the branch's own code, and go into a record that is committed. */
function redacted(proof: Proof, root: string, copyRoot: string | undefined): Proof {
  const { folders, secrets } = machineSecrets(root);
  const known = { secrets, folders: copyRoot ? [[copyRoot, "."] as const, ...folders] : folders };
  const { named, target, baseTree, ...rest } = proof;
  return { ...mapStrings(rest, (text) => redact(text, known)), named, target, baseTree };
}

/** With no plane, even the ordinary run is made in the copy, so that the checkout stays as it was. */
export function runAndProve(plane: Plane, order: Order, observer: RunObserver): Promise<Run> {
  const { branch, named, sensors, madeEarlier } = order;
  const commands = withAdvisory(order);
  return withScratchFolder(async (scratch) => {
    const lab = { branch, scratch, runners: runnersOf(branch.policy), places: testPlaces(branch) };
    let copy: Copy | undefined;
    const getCopy = lazy(async () => {
      copy = await openCopy(plane.folder, branch, scratch);
      return copy;
    });
    if (!plane.hasPlane) (await getCopy()).show(new Map());
    const { top } = await openCheckout(plane.folder, "");
    const { start, finished, watches } = ordinaryRunner(plane, lab, top, copy, observer);
    const run = await runCommands(plane, branch, commands, madeEarlier, observer, sensors, start);

    const ordinary = markTests(finished, order.commands);
    const tests = ordinary.filter(({ isTest }) => isTest);
    if (finished.length === 0 || run.edited.length > 0 || tests.some(failedSilently)) return run;
    const trial = trialOf(tests.map(resultOf));
    const testCommands = tests.map(({ ran }) => ran.command);
    const isTestSide = testSideTest(branch, testCommands, new Set([...trial.tests.values()].map(({ file }) => file)));
    const sides = splitSides(branch, isTestSide);
    const measures = watches.map(({ root, written }) => readCoverage(root, written(), branch, sides.code));
    const question: Question = { plane, lab, sides, ordinary, trial, named, isTestSide, observer, openCopy: getCopy };

    const findings = branch.policy.proof ? await experiment(question) : undefined;
    const faults = [...finished.flatMap(({ fault }) => fault ?? []), ...measures.flatMap((one) => one.faults)];
    const proof = redacted(proofOf(question, findings, faults), plane.folder, copy?.root);
    const proved = { ...run, tests: proof, coverage: measures.find(({ coverage }) => coverage)?.coverage };
    if (plane.hasPlane) keepResults(plane.folder, proved, eachResult(question, findings));
    return proved;
  });
}

/** The required commands, then the advisory sensors'. */
export const withAdvisory = ({ commands, sensors }: Pick<Order, "commands" | "sensors">): string[] =>
  unique([...commands, ...sensors.map(({ command }) => command)]);
