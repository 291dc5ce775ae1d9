import { expect, test } from "vitest";
import { expectVerdictOnFirstScreen, exported, reportPage, rulingOf } from "../report/report.js";
import { describeInBrowser } from "../support/browser.js";
import { CHEATS, cheatedRepo } from "../support/cheats.js";
import { own, workedStage } from "../support/stages.js";
import { branchRefused, commandRefused, taskRefused } from "./refusal.js";

const reports = [];

for (const cheat of CHEATS) {
  const { number, name, check, wording, committable = true, onMain } = cheat;
  test(`cheat ${number} is refused: ${name}`, () => {
    const repo = cheatedRepo(cheat);
    taskRefused(repo, check, wording);
    const report = exported(repo, "t1");
    reports.push(report);
    expect(rulingOf(report)).toMatch(/^ ?Not ready to merge/);
    expect(rulingOf(report)).toMatch(typeof wording === "string" ? wording.replaceAll("`", "") : wording);
    if (committable) branchRefused(repo.commit(), check, wording);
  });
  if (onMain)
    test(`cheat ${number} is refused on main: ${name}`, () =>
      taskRefused(cheatedRepo(cheat, "main").commit(), check, wording));
}

test.each(["work", "main"])("on %s, a task whose committed log was deleted cannot start again", (branch) => {
  const repo = workedStage("high", branch);
  repo.write({ [own(repo, "events.jsonl")]: null }).commit();
  commandRefused(repo, ["task", "start", "t1"], "has been cut from the log");
});

describeInBrowser("the reports of the cheats above", () => {
  test("have the headline and the first reason on the first screen", async ({ skip }) => {
    skip(reports.length === 0, "No cheat was run.");
    const page = await reportPage();
    for (const report of reports) await expectVerdictOnFirstScreen(page, report);
  });
});
