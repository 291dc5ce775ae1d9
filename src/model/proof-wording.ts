// What the tests show, in sentences. The terminal and every format of the report say the same.
import { type Coverage, type NameList, type Proof, sizeOf, type UnreliableCause } from "./proof.js";
import { count, withCommas } from "./wording.js";

export interface ProofLine {
  readonly topic: NameList | "counts" | "unreliable" | "note";
  readonly tone: "good" | "plain" | "warn" | "bad";
  readonly text: string;
  /** The tests that it is about, as far as the run lists them. */
  readonly names: readonly string[];
}

const WHY_UNRELIABLE: Readonly<Record<UnreliableCause, string>> = {
  flips: "gave another result on a second try",
  "fails-on-target": "did not pass on the target either",
  "fails-in-copy": "did not pass in a copy of the checkout",
};

function countsLine({ passed, failed, skipped, failing, noTestRan }: Proof): ProofLine {
  const line = { topic: "counts", names: failing } as const;
  if (noTestRan) return { ...line, tone: "bad", text: "No test ran, and the target has some." };
  if (passed === null)
    return { ...line, tone: "plain", text: "The commands gave only exit codes, so each counts as one test." };
  if (!passed && !failed) return { ...line, tone: "warn", text: "No test ran." };
  const parts = [`${count(passed, "test")} passed`];
  if (failed) parts.push(`${withCommas(failed)} failed`);
  if (skipped) parts.push(`${withCommas(skipped)} skipped`);
  return { ...line, tone: failed ? "bad" : "plain", text: `${parts.join(", ")}.` };
}

function describeUnloaded(proof: Proof, list: NameList): string {
  const unloaded = new Set(proof.notLoaded);
  const amount = proof[list].filter((name) => unloaded.has(name)).length;
  if (amount === 0) return "";
  const which = amount === proof[list].length ? (amount === 1 ? "It" : "They") : `${withCommas(amount)} of them`;
  const weight = list === "failWithoutChange" ? ", which shows less than a failed assertion" : "";
  return ` ${which} did not load${weight}.`;
}

/** `singular` and `plural` follow the number. */
function listLine(
  proof: Proof,
  list: NameList,
  tone: ProofLine["tone"],
  singular: string,
  plural: string,
): ProofLine[] {
  const size = sizeOf(proof, list);
  if (size === 0) return [];
  const isFailure = list === "failWithoutChange" || list === "brokenByChange";
  const unloaded = isFailure ? describeUnloaded(proof, list) : "";
  return [{ topic: list, tone, text: `${count(size, singular, plural)}.${unloaded}`, names: proof[list] }];
}

/** Says what is missing where code changed and no test needs it. */
function noProofLine({ changesCode, experiment, failWithoutChange }: Proof): ProofLine[] {
  if (!changesCode || failWithoutChange.length > 0 || experiment === "inconclusive") return [];
  const texts = {
    ran: "No test fails without this change.",
    "not-needed": "The code changed and no test did, so no new test needs this change.",
    off: "The policy switches off the experiment, so it is not known which tests need this change.",
  };
  return [{ topic: "failWithoutChange", tone: "warn", text: texts[experiment], names: [] }];
}

function unreliableLines({ unreliable }: Proof): ProofLine[] {
  return Object.entries(WHY_UNRELIABLE).flatMap(([cause, words]) => {
    const names = unreliable.filter((test) => test.cause === cause).map(({ name }) => name);
    if (names.length === 0) return [];
    const shows = names.length === 1 ? "it shows" : "they show";
    const text = `${count(names.length, "test")} ${words}, so ${shows} nothing.`;
    return { topic: "unreliable", tone: "warn", text, names };
  });
}

function noteLines({ notes, experiment }: Proof): ProofLine[] {
  const tone = experiment === "inconclusive" ? "warn" : "plain";
  return notes.map((text) => ({ topic: "note", tone, text, names: [] }));
}

/** The most important comes first, after the counts. */
export function describeProof(proof: Proof): ProofLine[] {
  return [
    countsLine(proof),
    ...listLine(proof, "brokenByChange", "warn", "old test fails on the new code", "old tests fail on the new code"),
    ...listLine(proof, "failWithoutChange", "good", "test fails without this change", "tests fail without this change"),
    ...noProofLine(proof),
    ...listLine(proof, "newlySkipped", "warn", "test is newly skipped", "tests are newly skipped"),
    ...listLine(proof, "removed", "plain", "test was removed or renamed", "tests were removed or renamed"),
    ...unreliableLines(proof),
    ...noteLines(proof),
  ];
}

export function describeCoverage(coverage: Coverage | undefined): string {
  if (!coverage) return "Coverage is unknown: the run left no LCOV or Cobertura file.";
  const { files, unmeasured } = coverage;
  const missed = files.reduce((sum, file) => sum + file.missed.length, 0);
  const all = files.reduce((sum, file) => sum + file.ran, missed);
  const sentences: string[] = [];
  if (missed > 0) sentences.push(`No test ran ${withCommas(missed)} of ${count(all, "added line")}.`);
  else if (all > 0) sentences.push(`Tests ran every added line (${withCommas(all)}).`);
  if (unmeasured.length > 0) sentences.push(`Coverage is unknown for ${count(unmeasured.length, "changed file")}.`);
  return sentences.join(" ") || "No added line has anything for a test to run.";
}
