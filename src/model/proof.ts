// What the tests say about a change, as a run records it. docs/proof.md explains the experiment.
import * as z from "zod/mini";

const strings = z.array(z.string());

/**
 * How a test that a criterion rests on did. `proven` fails without the change and passes with it, and `proven-by-loading`
 * is the same for a test whose file did not load. `passing` passes both ways. `not-shown` passes, and that is all we know.
 */
export const NAMED_RESULTS = [
  "proven",
  "proven-by-loading",
  "passing",
  "not-shown",
  "failed",
  "skipped",
  "missing",
] as const;
export type NamedResult = (typeof NAMED_RESULTS)[number];

const UNRELIABLE_CAUSES = ["flips", "fails-on-target", "fails-in-copy"] as const;
export type UnreliableCause = (typeof UNRELIABLE_CAUSES)[number];

/** A test's name is its file, its suites and its title, joined by " > ". A command with no results is one test. */
export const proofSchema = z.object({
  /** The ordinary run's counts. They are null where the commands gave only exit codes. */
  passed: z.nullable(z.number()),
  failed: z.nullable(z.number()),
  skipped: z.nullable(z.number()),
  /** The tests that failed in the ordinary run. */
  failing: strings,
  /** They fail on the target's code, and pass on the branch's. */
  failWithoutChange: strings,
  /** The target's tests that pass on its own code, and fail on the branch's. */
  brokenByChange: strings,
  /** Those of each of the two lists above that failed because their file did not load. */
  notLoaded: strings,
  brokenNotLoaded: strings,
  /** How many at the end of `failWithoutChange` pass on the target, and here only lie in a file that does not load. */
  oldNotLoaded: z.number(),
  /** Where it is inconclusive, the old tests that the branch may have broken, or their files. */
  undecided: strings,
  newlySkipped: strings,
  removed: strings,
  /** Tests that failed in the experiment, and prove nothing. */
  unreliable: z.array(z.object({ name: z.string(), cause: z.enum(UNRELIABLE_CAUSES) })),
  /** For each list that was cut short, how many names were left out. */
  unlisted: z.optional(z.record(z.string(), z.number())),
  /** `not-needed` where the branch changes no test, or nothing but tests. */
  experiment: z.enum(["ran", "not-needed", "inconclusive", "off"]),
  /** What limits the result, in sentences. */
  notes: strings,
  /** Whether the branch changes more than tests and documents. */
  changesCode: z.boolean(),
  /** The target had tests, and the run has none: the runner found `none`, or the commands gave no results (`unseen`). */
  noTestRan: z.optional(z.enum(["none", "unseen"])),
  /** The tests that evidence names. */
  named: z.array(z.object({ name: z.string(), result: z.enum(NAMED_RESULTS) })),
  /** What the branch was compared with: the target's name, and the id of the tree without the change. */
  target: z.string(),
  baseTree: z.string(),
});

export type Proof = z.infer<typeof proofSchema>;

/** The lists of names that may be cut short. */
export const NAME_LISTS = [
  "failing",
  "failWithoutChange",
  "brokenByChange",
  "notLoaded",
  "brokenNotLoaded",
  "undecided",
  "newlySkipped",
  "removed",
] as const;
export type NameList = (typeof NAME_LISTS)[number];

export const sizeOf = (proof: Proof, list: NameList): number => proof[list].length + (proof.unlisted?.[list] ?? 0);

/** Of the lines that the branch adds to its code. A line with nothing to run, such as a comment, is in no count. */
export const coverageSchema = z.object({
  /** `ran` is how many added lines a test ran, and `missed` has the numbers of those that none did. */
  files: z.array(z.object({ path: z.string(), ran: z.number(), missed: z.array(z.number()) })),
  /** Changed files of the same languages, which the coverage file does not have. */
  unmeasured: strings,
});

export type Coverage = z.infer<typeof coverageSchema>;

export const NAME_SEPARATOR = " > ";

/** The first part of a test's name, which is its file where the runner gives one. */
export const fileOfTest = (name: string): string => name.split(NAME_SEPARATOR)[0] ?? "";

/** Starts the note in which an executor says why old tests had to change. */
export const CHANGES_TESTS_NOTE = "Changes tests: ";
