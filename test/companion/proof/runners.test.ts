// Each real runner, with no configuration: a fix with its test, a file that needs new code, and an old test that is bent.
import { describe, expect, test } from "vitest";
import {
  append,
  dropValidation,
  fixRounding,
  lacks,
  nodeTest,
  onBranch,
  packageJson,
  ROUNDS,
  SHOP,
  tryBranch,
  withRunners,
  withTask,
} from "../../support/proof.js";
import { snapshot } from "../../support/repo.js";

const JS_TESTS = "test/price.test.js";
const JS_ANSWER = {
  passed: 4,
  failed: 0,
  skipped: 1,
  failWithoutChange: [`${JS_TESTS} > rounds`, "test/coupon.test.js > coupons > halves"],
  notLoaded: ["test/coupon.test.js > coupons > halves"],
  brokenByChange: [`${JS_TESTS} > refuses a negative amount`],
  newlySkipped: [`${JS_TESTS} > refuses a negative amount`],
  removed: [],
  unreliable: [],
  experiment: "ran",
};

function jsProject(script, runner) {
  const forRunner = (text) => text.replace('"node:test"', `"${runner}"`);
  const files = Object.entries({ ...SHOP, "package.json": packageJson(script) });
  const repo = withRunners(onBranch(Object.fromEntries(files.map(([path, text]) => [path, forRunner(text)]))));
  append(dropValidation(fixRounding(repo)), JS_TESTS, ROUNDS).edit(JS_TESTS, 'test("refuses', 'test.skip("refuses');
  const coupon = nodeTest(`import { half } from "../src/coupon.js";
describe("coupons", () => { test("halves", () => assert.equal(half(2), 1)); });
`);
  return repo.write({
    "src/coupon.js": "export const half = (n) => n / 2;\n",
    "test/coupon.test.js": forRunner(coupon),
  });
}

test.each([
  ["node --test", "node:test"],
  ["node --test --test-reporter=spec test/*.test.js", "node:test"],
  ["vitest run", "vitest"],
  ["NODE_OPTIONS=--experimental-vm-modules jest", "@jest/globals"],
])("%s", (script, runner) => {
  const { tests, output } = tryBranch(jsProject(script, runner));
  expect(tests).toMatchObject(JS_ANSWER);
  expect(output).toContain("Running the branch's tests on the target's code (2 files)");
  expect(output).not.toMatch(/written to/);
});

test("a check before the runner, which the target's code cannot pass, does not stop the experiment", () => {
  const repo = jsProject("ls src/coupon.js && node --test", "node:test");
  expect(tryBranch(repo).tests).toMatchObject(JS_ANSWER);
});

test("nor does it where a fixture changes, and every test must run", () => {
  const repo = jsProject("ls src/coupon.js && node --test", "node:test").write({ "test/data.json": "{}" });
  const { tests, output } = tryBranch(repo);
  expect(tests).toMatchObject(JS_ANSWER);
  expect(output).not.toContain("files)");
});

test("the tests see nothing of the hook, and a runner that they start is not counted", () => {
  const repo = onBranch(SHOP).write({
    "inner/inner.js": nodeTest('test("inner", () => assert.fail());\n'),
    "test/env.test.js": nodeTest(`import { spawnSync } from "node:child_process";
test("env", () => {
  assert.deepEqual([process.env.NODE_OPTIONS, process.env.CASEFILE_TESTS], ["--no-deprecation", undefined]);
  spawnSync(process.execPath, ["--test", "inner/inner.js"], { env: { ...process.env, NODE_TEST_CONTEXT: undefined } });
});
`),
  });
  expect(tryBranch(repo.with({ NODE_OPTIONS: "--no-deprecation" })).tests).toMatchObject({ passed: 4, failed: 0 });
});

test.skipIf(lacks.pytest)("pytest", () => {
  const repo = onBranch({
    "pyproject.toml": '[project]\nname = "shop"\n\n[tool.pytest.ini_options]\naddopts = "-x"\n',
    "shop.py": "def price(amount):\n    assert amount >= 0\n    return amount * 1.1\n",
    "tests/test_price.py": `import pytest
from shop import price

class TestPrice:
    def test_negative(self):
        with pytest.raises(AssertionError):
            price(-1)
`,
    "tests/test_more.py": "import test_price\n\nclass TestAgain(test_price.TestPrice):\n    pass\n",
    "tests/test_other.py": "def test_other():\n    pass\n",
  });
  repo.write({
    "shop.py": "def price(amount):\n    return round(amount * 1.1, 2)\n\ndef half(n):\n    return n / 2\n",
    "tests/test_coupon.py": "from shop import half\n\ndef test_half():\n    assert half(2) == 1\n",
  });
  repo.edit("tests/test_price.py", "    def test_neg", "    @pytest.mark.skip\n    def test_neg");
  append(
    repo,
    "tests/test_price.py",
    '\n@pytest.mark.parametrize("n", [0, 3])\ndef test_round(n):\n    assert price(n) == n * 11 / 10\n',
  );
  const before = snapshot(repo.root);
  const { tests, output } = tryBranch(repo);
  const bent = ["tests/test_more.py > TestAgain > test_negative", "tests/test_price.py > TestPrice > test_negative"];
  expect(tests).toMatchObject({
    passed: 4,
    skipped: 2,
    failWithoutChange: ["tests/test_price.py > test_round[3]", "tests/test_coupon.py > test_half"],
    notLoaded: ["tests/test_coupon.py > test_half"],
    brokenByChange: bent,
    newlySkipped: bent,
  });
  expect(output).toContain("on the target's code (3 files)");
  expect(snapshot(repo.root)).toEqual(before);
});

test.skipIf(lacks.pytest)("a pytest that a test starts is given none of our arguments", () => {
  const repo = onBranch({ "shop.py": "TAX = 1\n" }).edit("shop.py", "1", "2");
  const body = 'assert "PYTEST_ADDOPTS" not in os.environ and shop.TAX == 2';
  repo.write({ "test_shop.py": `import os, shop\n\ndef test_tax(record_property):\n    ${body}\n` });
  const { tests } = tryBranch(repo, "--command", "python3 -m pytest -W error");
  expect(tests.failWithoutChange).toEqual(["test_shop.py > test_tax"]);
});

test.skipIf(lacks.pytest)("pytest, in a project with no pyproject.toml", () => {
  const repo = onBranch({
    "shop.py": "TAX = 1\n",
    "test_shop.py": "import shop\n\ndef test_tax():\n    assert shop.TAX == 1\n",
  });
  repo.edit("shop.py", "1", "2").edit("test_shop.py", "1", "2");
  expect(tryBranch(repo).tests.brokenByChange).toEqual(["test_shop.py > test_tax"]);
});

test.skipIf(lacks.go)("go test", () => {
  const goTest = (name, body) => `package ${name}\n\nimport "testing"\n\n${body}\n`;
  const repo = onBranch({
    "go.mod": "module example.com/shop\n\ngo 1.19\n",
    "price.go": "package shop\n\nfunc Price(n int) int { return n + 1 }\n",
    "price_test.go": goTest(
      "shop",
      'func TestPrice(t *testing.T) {\n\tt.Run("one", func(t *testing.T) { if Price(1) != 2 { t.Fatal() } })\n}',
    ),
    "coupon/coupon.go": "package coupon\n",
    "coupon/coupon_test.go": goTest("coupon", "func TestOld(t *testing.T) {}"),
    "other/other_test.go": goTest("other", 'func TestOther(t *testing.T) { t.Log("quiet") }'),
  });
  repo.edit("price.go", "n + 1", "n + 2").edit("price_test.go", "!= 2", "!= 3");
  append(repo, "coupon/coupon.go", "\nfunc Half() {}\n");
  append(repo, "coupon/coupon_test.go", "func TestHalf(t *testing.T) { Half() }\n");
  const { tests, output } = tryBranch(repo);
  expect(tests).toMatchObject({
    passed: 5,
    failWithoutChange: ["TestPrice", "TestPrice/one", "coupon > TestHalf", "coupon > TestOld"],
    notLoaded: ["coupon > TestHalf", "coupon > TestOld"],
    oldNotLoaded: 1,
    brokenByChange: ["TestPrice", "TestPrice/one"],
    brokenNotLoaded: [],
  });
  expect(output).toMatch(/^ok +\texample.com\/shop\/other/m);
  expect(output).not.toMatch(/"Action"|quiet/);
});

describe("any other runner", () => {
  const OWN_RUNNER = `import { writeFileSync } from "node:fs";
import { cases } from "./test/cases.js";
const rows = Object.entries(cases).map(([name, holds]) => \`<testcase classname="price" name="\${name}">\${holds ? "" : "<failure/>"}</testcase>\`);
writeFileSync("results.xml", \`<testsuite>\${rows.join("")}</testsuite>\`);
process.exit(Object.values(cases).includes(false) ? 1 : 0);
`;
  const FILES = {
    ...SHOP,
    ".gitignore": "results.xml\n",
    "package.json": packageJson("node run.js"),
    "run.js": OWN_RUNNER,
    "test/cases.js":
      'import { price } from "../src/price.js";\nexport const cases = { free: price(0) === 0, tax: price(10) === 11 };\n',
  };
  const double = (repo) => repo.edit("src/price.js", "1.1", "2").edit("test/cases.js", "11", "20");

  test("through the JUnit file that the policy names", () => {
    const { tests } = tryBranch(double(withTask(FILES, "gate: { test_results: '*.xml' }")));
    expect(tests).toMatchObject({ passed: 2, failWithoutChange: ["price > tax"], brokenByChange: ["price > tax"] });
  });

  test("with exit codes alone, as one test", () => {
    const { tests } = tryBranch(double(onBranch(FILES)));
    expect(tests).toMatchObject({ passed: null, failWithoutChange: ["npm test"], brokenByChange: ["npm test"] });
  });

  test("as a second step of a command whose first is a known runner", () => {
    const script = "node --test test/label.test.js && node test/price.test.js";
    const repo = onBranch({ ...SHOP, "package.json": packageJson(script) });
    dropValidation(repo).edit(JS_TESTS, 'test("refuses', 'test.skip("refuses');
    expect(tryBranch(repo).tests).toMatchObject({ passed: 1, brokenByChange: ["npm test"] });
  });

  test("a JUnit file that cannot be read is named, and the exit code counts", () => {
    const files = { ...FILES, "run.js": OWN_RUNNER.replace("</testsuite>", "&secret;</testsuite>") };
    const { tests } = tryBranch(double(withTask(files, "gate: { test_results: results.xml }")));
    expect(tests).toMatchObject({
      brokenByChange: ["npm test"],
      notes: expect.arrayContaining([expect.stringMatching(/^results.xml could not be read/)]),
    });
  });

  test("as an extension describes it", () => {
    const extension = `api_version: 1
id: own
runners:
  - { id: own, format: junit, node_script: '^run\\.js$', args: ["{results}"] }
`;
    const run = OWN_RUNNER.replace('"results.xml"', "process.argv[2]");
    const files = { ...FILES, "run.js": run, ".ai/extensions/own/extension.yaml": extension };
    const { tests } = tryBranch(double(withTask(files, "extensions: { enabled: [own] }")));
    expect(tests.brokenByChange).toEqual(["price > tax"]);
  });
});

test("coverage counts the added lines that no test ran, and ignores a file left by an earlier run", () => {
  const script = "node --test --experimental-test-coverage --test-reporter=lcov --test-reporter-destination=lcov.info";
  const repo = onBranch({ ...SHOP, ".gitignore": "lcov.info\n", "package.json": packageJson(script) });
  append(fixRounding(repo), "src/price.js", "export function unused() {\n  return 1;\n}\n");
  repo.write({ "src/unloaded.js": "export const one = 1;\n" });
  const { coverage, tests } = tryBranch(repo);
  expect(tests.passed).toBe(3);
  expect(coverage).toEqual({
    files: [{ path: "src/price.js", ran: 2, missed: [6, 7] }],
    unmeasured: ["src/unloaded.js"],
  });
  repo.write({ "lcov.info": "SF:src/price.js\nDA:3,1\nend_of_record\n" });
  expect(tryBranch(repo, "--command", "node --test").coverage).toBeUndefined();
});
