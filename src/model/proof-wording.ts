// What the tests show, in sentences. The terminal and every format of the report say the same.
import { type Coverage, type NameList, type Proof, sizeOf, type UnreliableCause } from "./proof.js";
import { count, withCommas } from "./wording.js";

export interface ProofLine {
  readonly topic: NameList | "counts" | "unreliable" | "note";
  readonly tone: "good" | "plain" | "warn" | "bad";
  readonly text: string;
  /** The tests that it is about, as far as the run lists them. */
  readonly names: readonly string[];
  /** How many tests that is, where the run may list fewer. */
  readonly size?: number;
}

export const NO_TEST_RAN = "No test ran, and the target has some.";
/** They follow a number: the singular, then the plural. */
export const BROKEN_WORDS = ["old test fails on the new code", "old tests fail on the new code"] as const;

const WHY_UNRELIABLE: Readonly<Record<UnreliableCause, string>> = {
  flips: "gave another result on a second try",
  "fails-on-target": "did not pass on the target either",
  "fails-in-copy": "did not pass in a copy of the checkout",
};

function countsLine({ passed, failed, skipped, failing, noTestRan }: Proof): ProofLine {
  const line = { topic: "counts", names: failing, size: failed ?? 0 } as const;
  if (noTestRan === "unseen")
    return { ...line, tone: "warn", text: "The commands named no test, and the target's do." };
  if (noTestRan) return { ...line, tone: "bad", text: NO_TEST_RAN };
  if (passed === null)
    return { ...line, tone: "plain", text: "The commands gave only exit codes, so each counts as one test." };
  if (!passed && !failed) return { ...line, tone: "warn", text: "No test ran." };
  const parts = [`${count(passed, "test")} passed`];
  if (failed) parts.push(`${withCommas(failed)} failed`);
  if (skipped) parts.push(`${withCommas(skipped)} skipped`);
  return { ...line, tone: failed ? "bad" : "plain", text: `${parts.join(", ")}.` };
}

/** Of `size` tests, `unloaded` did not load. `what` follows those words. */
function describeUnloaded(size: number, unloaded: number, what: string): string {
  if (unloaded <= 0) return "";
  if (unloaded < size) return ` ${withCommas(unloaded)} of them did not load${what}.`;
  return size === 1 ? ` It did not load${what}.` : ` They did not load${what}.`;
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
  const unloaded = list === "brokenByChange" ? describeUnloaded(size, sizeOf(proof, "brokenNotLoaded"), "") : "";
  return [{ topic: list, tone, text: `${count(size, singular, plural)}.${unloaded}`, names: proof[list], size }];
}

/** Says what is missing where code changed and no test needs it. */
function noProofLine({ changesCode, experiment, oldNotLoaded }: Proof): ProofLine[] {
  if (!changesCode || experiment === "inconclusive") return [];
  const texts = {
    ran: oldNotLoaded > 0 ? "No new test fails without this change." : "No test fails without this change.",
    "not-needed": "No test was added or changed, so none shows that this change works.",
    off: "The policy switches off the experiment, so it is not known which tests need this change.",
  };
  return [{ topic: "failWithoutChange", tone: "warn", text: texts[experiment], names: [] }];
}

/** One new test that does not compile takes its whole file or package with it. Those old tests are counted apart. */
function proofLines(proof: Proof): ProofLine[] {
  const { failWithoutChange, oldNotLoaded } = proof;
  const size = sizeOf(proof, "failWithoutChange") - oldNotLoaded;
  const unloaded = sizeOf(proof, "notLoaded") - oldNotLoaded;
  const weakness = describeUnloaded(size, unloaded, ", which shows less than a failed assertion");
  const text = `${count(size, "test fails", "tests fail")} without this change.${weakness}`;
  const tone = unloaded < size ? "good" : "plain";
  const names = failWithoutChange.slice(0, size);
  const lines: ProofLine[] = size > 0 ? [{ topic: "failWithoutChange", tone, text, names, size }] : noProofLine(proof);
  if (oldNotLoaded === 0) return lines;
  const beside = `${count(oldNotLoaded, "old test lies", "old tests lie")} in a file or package that does not load without this change.`;
  return [...lines, { topic: "note", tone: "plain", text: beside, names: [] }];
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
    ...listLine(proof, "brokenByChange", "warn", ...BROKEN_WORDS),
    ...listLine(proof, "undecided", "warn", "old test may be broken", "old tests may be broken"),
    ...proofLines(proof),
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
  if (missed > 0) sentences.push(`The tests did not run ${withCommas(missed)} of ${count(all, "added line")}.`);
  else if (all > 0) sentences.push(`Tests ran every added line (${withCommas(all)}).`);
  if (unmeasured.length > 0) sentences.push(`Coverage is unknown for ${count(unmeasured.length, "changed file")}.`);
  return sentences.join(" ") || "No added line has anything for a test to run.";
}
