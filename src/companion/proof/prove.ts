// Runs a branch's commands, and then finds what their tests say about its change.
import type { BranchFacts } from "../../gate/case/facts.js";
import type { Run } from "../../model/events.js";
import { unique } from "../../model/plain-data.js";
import type { FiredSensor } from "../../model/policy.js";
import type { Proof } from "../../model/proof.js";
import { mapStrings, redact } from "../../model/redact.js";
import { runnersOf } from "../../project/extensions.js";
import { machineSecrets } from "../../project/machine.js";
import { openCheckout } from "../../repo/checkout.js";
import type { Plane } from "../open.js";
import { type RunObserver, runCommands } from "../run/run-commands.js";
import { openCopy } from "./copy.js";
import { coveragePatterns, readCoverage } from "./coverage.js";
import { keepResults } from "./last-results.js";
import { type Ordinary, ordinaryRunner, resultOf } from "./ordinary-run.js";
import { experiment, type Question } from "./plan.js";
import { proofOf } from "./record.js";
import { withScratchFolder } from "./scratch-folder.js";
import { splitSides, testSideTest } from "./sides.js";
import { testPlaces } from "./test-places.js";
import { trialOf } from "./trial.js";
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
  /** Makes even the ordinary run in the copy, so that the checkout stays as it was. */
  readonly inCopy?: boolean;
}

/** The required commands, then the advisory sensors'. */
export const withAdvisory = ({ commands, sensors }: Pick<Order, "commands" | "sensors">): string[] =>
  unique([...commands, ...sensors.map(({ command }) => command)]);

/** A command that fails before it names any test leaves nothing to compare. */
const failedSilently = ({ isTest, ran, results }: Ordinary): boolean => isTest && ran.exit !== 0 && !results;

/** The ordinary run as a trial, and the branch's changes as tests and code. */
function sortOut(branch: BranchFacts, ordinary: readonly Ordinary[]) {
  const trial = trialOf(ordinary.filter(({ isTest }) => isTest).map(resultOf));
  const commands = trial.commands.map(({ command }) => command);
  const resultFiles = new Set([...trial.tests.values()].map(({ file }) => file));
  const isTestSide = testSideTest(branch, commands, resultFiles);
  return { ordinary, trial, resultFiles, isTestSide, sides: splitSides(branch, isTestSide) };
}

/** Names and notes come from the branch's own code, and go into a record that is committed. */
function redacted(proof: Proof, root: string, scratch: string): Proof {
  const { folders, secrets } = machineSecrets(root);
  const known = { secrets, folders: [[scratch, "$TMPDIR"] as const, ...folders] };
  const { named, target, baseTree, ...rest } = proof;
  return { ...mapStrings(rest, (text) => redact(text, known)), named, target, baseTree };
}

async function proveIn(scratch: string, plane: Plane, order: Order, observer: RunObserver): Promise<Run> {
  const { branch, named, sensors, madeEarlier } = order;
  const root = plane.folder;
  const lab = { branch, scratch, runners: runnersOf(branch.policy), places: testPlaces(branch) };
  const copy = order.inCopy ? await openCopy(root, branch, scratch) : undefined;
  copy?.show(new Map());
  const { top } = await openCheckout(root, "");
  const ranIn = copy?.root ?? root;
  const coverageWritten = watchFiles(ranIn, coveragePatterns(branch));
  const runner = ordinaryRunner(lab, top, copy);
  const run = await runCommands(plane, branch, withAdvisory(order), madeEarlier, observer, sensors, runner.start);
  const ordinary = runner.finished(order.commands);
  if (ordinary.length === 0 || run.edited.length > 0 || ordinary.some(failedSilently)) return run;

  const getCopy = async () => copy ?? openCopy(root, branch, scratch);
  const question: Question = { ...sortOut(branch, ordinary), plane, lab, named, observer, openCopy: getCopy };
  const { coverage, faults } = readCoverage(ranIn, coverageWritten(), branch, question.sides.code);
  const findings = branch.policy.proof ? await experiment(question) : undefined;
  const notes = [...ordinary.flatMap(({ fault }) => fault ?? []), ...faults];
  const { proof, results } = proofOf(question, findings, notes);
  const proved = { ...run, tests: redacted(proof, root, scratch), coverage };
  if (plane.hasPlane) keepResults(root, proved, results);
  return proved;
}

export const runAndProve = (plane: Plane, order: Order, observer: RunObserver): Promise<Run> =>
  withScratchFolder((scratch) => proveIn(scratch, plane, order, observer));
