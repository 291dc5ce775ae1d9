// The first screen, and the tests and coverage in each format. The runs' results are written into the log here.
import { expect, test } from "vitest";
import { openingOf } from "../../src/report/draw/opening.js";
import { describeInBrowser } from "../support/browser.js";
import { newTask, ok, startNewTask } from "../support/plane.js";
import { copyOf } from "../support/repo.js";
import { buildSite, textOf } from "../support/site.js";
import { begin, CODE, eventOf, forge, planeStage, readyStage, review, submit } from "../support/stages.js";
import { exported, factsOf, fileOf, firstScreenOf, PHONE, reportPage, rulingOf, violations } from "./report.js";

const names = (title, amount) => Array.from({ length: amount }, (_, at) => `a.test.js > ${title} ${at + 1}`);
const HOSTILE = "a.test.js > <img src=x> **bold** @all";
const NEW_FILE = "src/retry/cap.js";
const TESTS = {
  passed: 12,
  failed: 0,
  skipped: 0,
  failing: [],
  failWithoutChange: [HOSTILE],
  brokenByChange: names("old", 60),
  notLoaded: [],
  brokenNotLoaded: [],
  oldNotLoaded: 0,
  undecided: [],
  newlySkipped: [],
  removed: names("gone", 3),
  unreliable: [],
  unlisted: { brokenByChange: 10 },
  experiment: "ran",
  notes: [],
  changesCode: true,
  named: [],
  target: "main",
  baseTree: "tree",
};
const COVERAGE = {
  files: [
    { path: NEW_FILE, ran: 1, missed: [2, 3, 5] },
    { path: CODE, ran: 0, missed: [4] },
  ],
  unmeasured: [],
};

function withResults(repo, results) {
  forge(repo, { ...eventOf(repo, "run"), tests: undefined, coverage: undefined, ...results });
  return repo;
}

const testedStage = () =>
  copyOf("tested", () => {
    const repo = begin(planeStage(), "medium", { flags: ["--purpose", "Waits grow for ever."] });
    ok(repo.write({ [NEW_FILE]: "a();\nb();\nc();\n\nd();\n" }), "verify", "t1", "--run");
    return withResults(repo, { tests: TESTS, coverage: COVERAGE });
  });

const reviewedStage = () =>
  copyOf("reviewed", () => {
    const repo = testedStage();
    submit(repo, "--knowledge", "Waits need a cap", "--changes-tests", "The old wait was the bug.");
    review(repo, "accept", "claude", "--finding", "It may repeat.", "--finding", "Nothing logs it.");
    newTask(repo, "t2", "low");
    const outcomes = [
      "--accept-risk",
      "review-1-1=Repeats are dropped",
      "--transfer",
      "review-1-2=Later",
      "--to",
      "t2",
    ];
    ok(repo, "closeout", "t1", ...outcomes, "--owner", "platform");
    return repo;
  });

const untestedLines = (html) => [...html.matchAll(/data-line="(\d+)" class="untested"/g)].map(([, line]) => line);

test.each(["html", "md"])("%s gives the words, the tests, the criteria and what needs a look, in order", (format) => {
  const report = exported(reviewedStage(), "t1", "--format", format);
  const text = format === "html" ? textOf(report) : report.replaceAll("**", "");
  const inOrder = [
    "Waits grow for ever.",
    "Done",
    "Read it",
    "12 tests passed.",
    "70 old tests fail on the new code.",
    "old 1",
    "The executor's reason: The old wait was the bug.",
    "1 test fails without this change.",
    "The tests did not run 4 of 5 added lines.",
    "1 not shown",
    "Accepted risk: It may repeat. Reason: Repeats are dropped. Owner: platform.",
    "Transferred finding: Nothing logs it. Moved to t2.",
    "checks pass",
    "3 of 4 lines not run",
    "Base and head",
  ];
  let from = 0;
  for (const words of inOrder) {
    from = text.indexOf(words, from);
    expect(from, words).toBeGreaterThan(0);
  }
  expect(text.match(/12 tests passed/g)).toHaveLength(1);
  expect(report).toContain(format === "html" ? "&lt;img src=x&gt; **bold**" : "x&#62; \\*\\*bold\\*\\* @&#8203;all");
});

test("broken old tests with no reason say so", () => {
  expect(firstScreenOf(exported(testedStage(), "t1"))).toContain("The executor's reason: None was given.");
});

test("the diff marks the added lines that no test ran, and names them", () => {
  const repo = testedStage();
  const file = fileOf(exported(repo, "t1"), NEW_FILE);
  expect(untestedLines(file)).toEqual(["2", "3", "5"]);
  expect(textOf(file)).toContain("No test ran lines 2–3, 5.");
  expect(exported(repo, "t1", "--format", "md")).toContain("**3 of 4 lines not run**: 2–3, 5 |");
});

test("coverage is unknown only where code changed, and a run of other code marks nothing", () => {
  const screenOf = (repo) => firstScreenOf(exported(repo, "t1"));
  expect(screenOf(withResults(testedStage(), { tests: TESTS }))).toContain("Coverage is unknown");
  expect(screenOf(withResults(testedStage(), { tests: { ...TESTS, changesCode: false } }))).not.toContain("Coverage");
  const stale = exported(testedStage().edit(NEW_FILE, "a()", "z()"), "t1");
  expect([untestedLines(stale), /tests passed|Coverage/.test(firstScreenOf(stale))]).toEqual([[], false]);
});

test("JSON has the tests and the coverage, for the whole and for each task", () => {
  const results = { tests: TESTS, coverage: COVERAGE };
  const report = factsOf(reviewedStage(), "t1");
  expect(report).toMatchObject({ ...results, docsToCheck: [], tasks: [results] });
  expect(report.tasks[0].pointers).toContain("1 transferred finding");
});

test("a report of several tasks says which way its count goes, and what the tests show once", () => {
  const repo = withResults(readyStage("low"), { tests: { ...TESTS, brokenByChange: [], unlisted: {} } });
  newTask(repo, "t2", "low");
  const html = exported(repo, "--feature", "retries");
  expect(rulingOf(html)).toContain("Not ready: 1 task does not pass the gate The other task passes. t2: State");
  for (const report of [html, exported(repo, "--feature", "retries", "--format", "md")])
    expect(report.match(/12 tests passed/g)).toHaveLength(1);
});

test("a file that a later task has changed again is marked only in its last version", () => {
  const repo = readyStage("low");
  ok(repo, "task", "done", "t1");
  startNewTask(repo.commit(), "t2", "low");
  ok(repo.edit(CODE, "step20 = 20", "step20 = 0"), "verify", "t2", "--run");
  withResults(repo, { ...eventOf(repo, "run", "t2"), tests: TESTS, coverage: COVERAGE });
  const earlier = exported(repo, "t1");
  const [own, rest] = earlier.split('<h2 id="rest">');
  expect([untestedLines(own), untestedLines(rest)]).toEqual([[], ["4"]]);
});

test("the first few unchanged documents say why they are worth a look, and the others are named", () => {
  const document = (name, because) => ({ path: `docs/${name}.md`, title: name, because, files: [CODE] });
  const docsToCheck = [document("a", "applies_to"), ...["b", "c", "d", "e"].map((name) => document(name, "links"))];
  const { looks } = openingOf({ kind: "branch", title: "", tasks: [], docsToCheck }, undefined);
  expect(looks.map(({ label, text }) => `${label}: ${text}`)).toEqual([
    `Unchanged document: docs/a.md applies to ${CODE}.`,
    `Unchanged document: docs/b.md links to ${CODE}.`,
    `Unchanged document: docs/c.md links to ${CODE}.`,
    "2 more documents: docs/d.md, docs/e.md.",
  ]);
});

test("a task's page shows what its run says of the tests", () => {
  const page = textOf(buildSite(testedStage()).site.read("tasks/t1.html"));
  expect(page).toMatch(
    /Latest run.*70 old tests fail on the new code\. a\.test\.js > old 1.*The tests did not run 4 of 5/,
  );
});

describeInBrowser("in a browser", () => {
  test("broken tests and their reason are in sight, a long list is folded, and it all fits a phone", async () => {
    const page = await reportPage({ viewport: PHONE });
    await page.setContent(exported(reviewedStage(), "t1"));
    const inSight = await page.locator(".test-lines").innerText();
    expect(inSight).toMatch(/old 5\s+65 more tests\s+The executor's reason: The old wait was the bug\./);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(await violations(page)).toEqual([]);
    }
  });
});
