// What the tests show, in the terminal.
import type { TestFacts } from "../../gate/verdict.js";
import { describeCoverage, describeProof } from "../../model/proof-wording.js";
import { count } from "../../model/wording.js";
import { paint, say, TONE_COLOURS } from "../terminal.js";

const MOST_NAMES = 5;

export function printProof({ tests, coverage }: TestFacts, indent = ""): void {
  for (const { tone, text, names, size = names.length } of tests ? describeProof(tests) : []) {
    say(indent, tone === "plain" ? text : paint(TONE_COLOURS[tone], text));
    for (const name of names.slice(0, MOST_NAMES)) say(indent, paint("dim", `  ${name}`));
    if (size > MOST_NAMES) say(indent, paint("dim", `  and ${count(size - MOST_NAMES, "more", "more")}`));
  }
  if (coverage) say(indent, describeCoverage(coverage));
}
