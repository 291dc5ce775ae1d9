// A stranger's first try: any branch of any repository, with no plane and no task.
import { expect, test } from "vitest";
import { append, dropValidation, fixRounding, onBranch, ROUNDS, SHOP, tryBranch } from "../support/proof.js";
import { newFolder, snapshot } from "../support/repo.js";

const TESTS = "test/price.test.js";
const honest = () => append(fixRounding(onBranch(SHOP)), TESTS, ROUNDS).commit("Round each price");

test.each(["html", "md", "json"])("it writes the report as %s, and nothing else", (format) => {
  const repo = honest();
  const before = snapshot(repo.root);
  const folder = newFolder();
  expect(tryBranch(repo, "--report", `${folder}/report.${format}`)).toMatchObject({
    status: 0,
    headline: "Ready to merge",
    tests: { passed: 4, failWithoutChange: [`${TESTS} > rounds`] },
  });
  expect(snapshot(folder)[`report.${format}`]).toMatch(/fails without this change|failWithoutChange/);
  expect(snapshot(folder)[`report.${format}`]).toContain("Round each price");
  expect(snapshot(repo.root)).toEqual(before);
});

test("a broken old test warns, and a failing test fails", () => {
  const repo = dropValidation(onBranch(SHOP)).commit();
  expect(tryBranch(repo)).toMatchObject({ status: 1, tests: { failing: [`${TESTS} > refuses a negative amount`] } });
  repo.edit(TESTS, 'test("refuses', 'test.skip("refuses').commit();
  expect(tryBranch(repo)).toMatchObject({
    status: 0,
    headline: "Ready to merge, but 1 old test fails on the new code",
  });
});

test("tests that cannot run in a copy fail, and can be run in the checkout", () => {
  const repo = honest();
  const command = ["--command", `test "$(pwd -P)" = '${repo.root}'`];
  expect(tryBranch(repo, ...command)).toMatchObject({ status: 1, next: expect.stringContaining("--in-checkout") });
  expect(tryBranch(repo, ...command, "--in-checkout").status).toBe(0);
});

test("with no tests to find, it says how to name them", () => {
  const repo = onBranch({ "main.c": "int main;\n" }).edit("main.c", "int", "long").commit();
  expect(repo.ai("merge", "--base", "main", "--run").stdout).toMatch(/nothing was run.*--command COMMAND/s);
});

test("a file that is not a report is refused before anything runs", () => {
  const result = honest().ai("merge", "--base", "main", "--run", "--report", "package.json");
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("is not a report") });
});
