// What the experiment has found, test by test. `record.ts` turns it into what a run keeps.
import type { UnreliableCause } from "../../model/proof.js";
import type { CommandResult, Test, Trial } from "./trial.js";

export interface Findings {
  failWithoutChange: Test[];
  brokenByChange: Test[];
  notLoaded: Test[];
  brokenNotLoaded: Test[];
  /** The commands among the broken tests, as they ran. Only what they printed says why they failed. */
  brokenCommands: CommandResult[];
  newlySkipped: Test[];
  removed: Test[];
  unreliable: { test: Test; cause: UnreliableCause }[];
  /** Why it is inconclusive, if it is. */
  doubts: string[];
  targetRanTests: boolean;
  /** The old tests that fail on the branch's code, no longer fail as the branch has them, and failed on the target too. */
  excused: Test[];
  /** The target's tests on its own code, if they were run. */
  baseline?: Trial;
  /** The branch's tests on the target's code. */
  withoutChange?: Trial;
}

export const noFindings = (): Findings => ({
  failWithoutChange: [],
  brokenByChange: [],
  notLoaded: [],
  brokenNotLoaded: [],
  brokenCommands: [],
  newlySkipped: [],
  removed: [],
  unreliable: [],
  doubts: [],
  targetRanTests: false,
  excused: [],
});
