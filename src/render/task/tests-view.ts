// What the tests show, line by line, with as many of their names as a reader can take in.
import { type Coverage, NAME_SEPARATOR, type Proof } from "../../model/proof.js";
import { describeCoverage, describeProof, type ProofLine } from "../../model/proof-wording.js";
import { shorten } from "../../model/wording.js";
import type { TestLineView, TestNameView } from "../views/task.js";

export interface TestLine extends Omit<ProofLine, "topic" | "size"> {
  readonly topic: ProofLine["topic"] | "coverage";
  /** How many more tests it is about than it names. */
  readonly unnamed: number;
  /** What goes beside it, such as the executor's reason. */
  readonly remarks: TestLineView["remarks"];
}

/** The log and the JSON report have the rest. */
const MOST_NAMES = 40;
const LONGEST_NAME = 200;
/** How many names come before the fold. Any other list is folded whole. */
const NAMES_IN_SIGHT: Partial<Record<TestLine["topic"], number>> = {
  counts: 5,
  brokenByChange: 5,
  undecided: 5,
  failWithoutChange: 2,
  newlySkipped: 2,
};

export function plainLine(topic: TestLine["topic"], tone: TestLine["tone"], text: string): TestLine {
  return { topic, tone, text, names: [], unnamed: 0, remarks: [] };
}

function withFewNames({ size, ...line }: ProofLine): TestLine {
  const names = line.names.slice(0, MOST_NAMES).map((name) => shorten(name, LONGEST_NAME));
  return { ...line, names, unnamed: (size ?? line.names.length) - names.length, remarks: [] };
}

export function testLines(proof: Proof, coverage: Coverage | undefined): TestLine[] {
  const lines = describeProof(proof).map(withFewNames);
  if (!proof.changesCode) return lines;
  const missesLines = coverage?.files.some(({ missed }) => missed.length > 0);
  return [...lines, plainLine("coverage", missesLines ? "warn" : "plain", describeCoverage(coverage))];
}

export function splitNames({ topic, names }: TestLine): Record<"inSight" | "folded", readonly string[]> {
  const most = NAMES_IN_SIGHT[topic] ?? 0;
  // A fold takes as much room as the one name that it would hide.
  if (names.length <= most + 1) return { inSight: names, folded: [] };
  return { inSight: names.slice(0, most), folded: names.slice(most) };
}

function nameView(name: string): TestNameView {
  const separator = name.lastIndexOf(NAME_SEPARATOR);
  const start = separator < 0 ? 0 : separator + NAME_SEPARATOR.length;
  return { place: name.slice(0, start), title: name.slice(start) };
}

export function testLineView(line: TestLine): TestLineView {
  const { tone, text, unnamed, remarks } = line;
  const { inSight, folded } = splitNames(line);
  const [lead = "", ...others] = text.split(/(?<=\.) /);
  return {
    tone,
    lead,
    more: others.join(" "),
    inSight: inSight.map(nameView),
    folded: folded.map(nameView),
    unnamed,
    remarks,
  };
}
