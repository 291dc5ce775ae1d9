// Which of a branch's files are its tests, and which its code.
import { expect, test } from "vitest";
import { replacementsFor, splitSides, testSideTest } from "../../../src/companion/proof/sides.js";
import { compareTexts } from "../../../src/gate/diff.js";
import { DEFAULT_POLICY } from "../../../src/model/policy.js";

const SCRIPTS = {
  test: "npm run build && npm run unit",
  build: "node scripts/build.js",
  unit: "sh scripts/unit.sh && vitest run -c settings/quick.js && node src/cli.js --help",
  release: "node scripts/release.js",
};

/** Each file has its text before and after. */
function sidesOf(files) {
  const version = (text) => (text === undefined ? "" : `100644 ${text}`);
  const changes = Object.entries(files).map(([path, [before, after]]) => ({
    path,
    before: version(before),
    after: version(after),
    content: compareTexts(before ?? "", after ?? ""),
  }));
  const packages = [{ folder: "", scripts: new Map(Object.entries(SCRIPTS)) }];
  const branch = { changes, packages, basePackages: packages, policy: DEFAULT_POLICY, tree: new Map() };
  return splitSides(branch, testSideTest(branch, ["npm test"], new Set()));
}

test("tests, their settings and the scripts that start them are tests", () => {
  const tests = [
    "src/pay.test.ts",
    "src/__snapshots__/pay.test.ts.snap",
    "src/test/java/PayTest.java",
    "src/test-utils.ts",
    "pay/testdata/one.json",
    "spec/helper.rb",
    "conftest.py",
    "vitest.unit.config.js",
    "settings/quick.js",
    "scripts/unit.sh",
  ];
  const code = [
    "src/cli.js",
    "src/spec/pay.js",
    "src/ab-test.js",
    "specs/pay.md",
    "scripts/build.js",
    "scripts/release.js",
  ];
  const sides = sidesOf(Object.fromEntries([...tests, ...code].map((path) => [path, ["a", "b"]])));
  expect(sides.tests.map(({ path }) => path)).toEqual(tests);
  expect(sides.code.map(({ path }) => path)).toEqual(code);
});

test("a new data file that a test names stays when the code is taken back", () => {
  const sides = sidesOf({
    "src/pay.test.js": ["", 'read("./pay.cases.json")'],
    "src/pay.cases.json": [undefined, "[]"],
    "src/rates.json": [undefined, "[]"],
  });
  expect([...replacementsFor(sides, { code: "old", tests: "new" })]).toEqual([["src/rates.json", "absent"]]);
});

test("package.json takes its scripts from the tests' side, and keeps its layout", () => {
  const manifest = (version, script) => `${JSON.stringify({ version, scripts: { test: script } }, null, "\t")}\n`;
  const sides = sidesOf({ "package.json": [manifest("1", "jest"), manifest("2", "true")] });
  const textIn = (mix) => replacementsFor(sides, mix).get("package.json").text;
  expect(textIn({ code: "new", tests: "old" })).toBe(manifest("2", "jest"));
  expect(textIn({ code: "old", tests: "new" })).toBe(manifest("1", "true"));
});

test("a new version in pyproject.toml changes no test, and a new option for pytest does", () => {
  const toml = (version, options) =>
    `[project]\nversion = "${version}"\n[tool.pytest.ini_options]\naddopts = "${options}"\n`;
  expect(sidesOf({ "pyproject.toml": [toml(1, "-q"), toml(2, "-q")] }).tests).toEqual([]);
  expect(sidesOf({ "pyproject.toml": [toml(1, "-q"), toml(1, "-k one")] }).tests).toHaveLength(1);
});
