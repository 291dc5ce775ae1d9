// A verdict in the terminal.

import { titleOfCheck } from "../../gate/checks/table.js";
import { type Headline, taskHeadline } from "../../gate/headline.js";
import type { Result, Verdict } from "../../gate/verdict.js";
import { STAGES } from "../../model/stage.js";
import { paint, say } from "../terminal.js";

export function printCheck(title: string, { passed, label, detail, fix }: Result): void {
  say(
    "  ",
    passed ? paint("green", "pass") : paint("red", "FAIL"),
    `  ${title.padEnd(17)}`,
    paint("dim", label.padEnd(9)),
    detail,
  );
  if (fix) say(" ".repeat(34), paint("yellow", `→ ${fix}`));
}

const COLOURS = { good: "green", warn: "yellow", bad: "red" } as const;

/** The headline as the second half of a line. */
export function paintHeadline({ tone, headline }: Headline): ReturnType<typeof paint> {
  return paint(COLOURS[tone], tone === "bad" ? "NOT READY" : headline.charAt(0).toLowerCase() + headline.slice(1));
}

export function printVerdict(verdict: Verdict): void {
  const { task, stage, risk, riskReasons, assurance, target, base, head, uncommitted } = verdict;
  say(paint("bold", `${task}: `), paintHeadline(taskHeadline(verdict)));
  say(`  ${STAGES[stage]}. Risk is ${risk}: ${riskReasons.join("; ")}. Assurance: ${assurance}.`);
  say(
    `  Target ${target}, base ${base.slice(0, 10)}, head ${head.slice(0, 10)}${uncommitted ? " with uncommitted changes" : ""}.`,
  );
  for (const check of verdict.checks) printCheck(titleOfCheck(check.id), check);
}
