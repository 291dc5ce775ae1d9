// The report of a branch with no plane and no task, from a real run of its tests.
import { beforeAll, expect, test } from "vitest";
import { ok } from "../support/plane.js";
import { newFolder, Repo } from "../support/repo.js";
import { textOf } from "../support/site.js";
import { FORMATS, fileOf, firstScreenOf } from "./report.js";

const suite = (...tests) => `const test = require("node:test");
const { equal } = require("node:assert");
const { wait } = require("../wait.js");
${tests.map(([name, attempt, seconds]) => `test("${name}", () => equal(wait(${attempt}), ${seconds}));`).join("\n")}
`;
const CAPPED = `exports.wait = (attempt) => {
  if (attempt < 0) {
    throw new RangeError("No such attempt");
  }
  return Math.min(2 ** attempt, 60);
};
`;
const COMMAND = "node --test --experimental-test-coverage --test-reporter=lcov --test-reporter-destination=lcov.info";
const reports = { html: "", md: "", json: "" };

beforeAll(() => {
  const repo = new Repo().write({
    ".gitignore": "lcov.info\n",
    "package.json": JSON.stringify({ scripts: { test: COMMAND } }),
    "wait.js": "exports.wait = (attempt) => 2 ** attempt;\n",
    "test/wait.test.js": suite(["doubles", 3, 8], ["keeps growing", 10, 1024]),
  });
  repo.commit().git("checkout", "-q", "-b", "work");
  repo.write({ "wait.js": CAPPED, "test/wait.test.js": suite(["doubles", 3, 8], ["stops at a minute", 10, 60]) });
  repo.commit();
  const outside = new Repo(newFolder());
  for (const format of FORMATS) {
    ok(repo, "merge", "--base", "main", "--run", "--report", outside.path(`report.${format}`));
    reports[format] = outside.read(`report.${format}`);
  }
});

test("it opens with the files, an amber verdict, and the tests by name", () => {
  const inOrder = [
    "2 files, 7 lines added and 2 removed",
    "Ready to merge, but 1 old test fails on the new code",
    "2 tests passed",
    "test/wait.test.js > keeps growing",
    "1 test fails without this change. test/wait.test.js > stops at a minute",
    "The tests did not run 2 of 6 added lines",
  ];
  expect(firstScreenOf(reports.html)).toMatch(new RegExp(inOrder.join(".*")));
  expect(reports.html).toContain('class="verdict warn"');
  expect(reports.md).toMatch(/^## ⚠️ Ready to merge, but 1 old test fails on the new code\n.*keeps growing/s);
});

test("it speaks of no task, contract or plane", () => {
  for (const text of [textOf(reports.html), reports.md.replace(/<!--.*?-->/, "")])
    expect(text.match(/\b(?:task|contract|plane|executor|receipt|brief|gate|scope)/gi)).toBeNull();
});

test("every format has the lines that no test ran", () => {
  expect(fileOf(reports.html, "wait.js").match(/\d+(?=" class="untested")/g)).toEqual(["3", "4"]);
  expect(reports.md).toContain("**2 of 6 lines not run**: 3–4 |");
  expect(JSON.parse(reports.json)).toMatchObject({
    tests: { brokenByChange: ["test/wait.test.js > keeps growing"] },
    coverage: { files: [{ path: "wait.js", missed: [3, 4] }] },
  });
});
