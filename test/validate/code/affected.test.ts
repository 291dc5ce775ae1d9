// Which packages there are, which of them a change affects, and which commands check them.
import fc from "fast-check";
import { expect, test } from "vitest";
import { isProductCode, ownersOf, planVerification } from "../../../src/validate/code/affected.js";
import { packageSensors } from "../../../src/validate/code/package-sensors.js";
import { emptyFiles, packagesOf } from "../in-memory.js";

const namesOf = (packages) => packages.map(({ name }) => name);
const folderName = (manifest) => manifest.split("/").at(-2) ?? "root";

/** A workspace, from each member's name to the names of those that it depends on. */
function workspace(members) {
  const files = { "package.json": { name: "root", workspaces: ["packages/*"] } };
  for (const [name, needs] of Object.entries(members)) {
    const dependencies = Object.fromEntries(needs.map((needed) => [needed, "*"]));
    files[`packages/${name}/package.json`] = { name, dependencies };
  }
  return packagesOf(files);
}

test.each([
  ["every manifest but those of fixtures", emptyFiles("a/go.mod", "b/go.mod", "fixtures/c/go.mod"), ["a", "b"]],
  [
    "a workspace's members alone",
    {
      "package.json": { name: "root", workspaces: ["examples/*", "!examples/b"] },
      "examples/a/package.json": {},
      "examples/b/package.json": {},
      "other/package.json": {},
    },
    ["a", "root"],
  ],
  [
    "the members that pnpm lists",
    {
      "package.json": { name: "root" },
      "pnpm-workspace.yaml": "packages: [a]",
      "a/package.json": {},
      "b/package.json": {},
    },
    ["a", "root"],
  ],
])("the packages are %s", (_what, files, names) => {
  expect(namesOf(packagesOf(files))).toEqual(names);
});

const MIXED = packagesOf({
  "package.json": { name: "site" },
  "pyproject.toml": '[project]\nname = "tools"',
  "core/Cargo.toml": '[package]\nname = "core"',
  "core/web/package.json": { name: "web" },
});

test.each([
  ["a.ts", ["site"]],
  ["a.py", ["tools"]],
  ["pyproject.toml", ["tools"]],
  ["data.csv", ["site", "tools"]],
  ["core/src/a.rs", ["core"]],
  ["core/data.csv", ["core"]],
  ["core/a.py", ["core", "tools"]],
  ["core/web/a.ts", ["web"]],
  ["core/web/a.rs", ["web", "core"]],
  ["core-two/a.ts", ["site"]],
])("%s belongs to %j", (path, names) => {
  expect(namesOf(ownersOf(MIXED, path))).toEqual(names);
});

test.each([
  ["src/a.js", "go.mod", true],
  ["README.md", "go.mod", false],
  [".ai/config.yaml", "go.mod", false],
  ["src/a.js", "projects/api/go.mod", false],
  ["projects/api/a.go", "projects/api/go.mod", true],
  ["src/a.js", "notes.txt", true],
])("whether %s is product code, beside %s: %s", (path, other, expected) => {
  expect(isProductCode(packagesOf(emptyFiles(other)), path)).toBe(expected);
});

const SIX = workspace({ a: [], b: ["a"], c: ["b"], d: [], e: [], f: [] });
const ALL = "root a b c d e f";

test.each([
  ["packages/c/x.js", "affected", "c", "c", []],
  ["packages/b/x.js", "affected", "b c", "b c", []],
  ["packages/b/README.md", "affected", "", "", []],
  ["packages/c/x.js", "affected-plus-neighbors", "c", "b c", []],
  ["packages/a/x.js", "affected", "a b c", ALL, ["3 of 6 packages are affected"]],
  ["packages/a/x.js", "workspace", "a b c", ALL, []],
  ["package-lock.json", "affected", "root", ALL, ["the root manifest or lockfile package-lock.json changed"]],
  ["scripts/build.js", "affected", "root", ALL, ["the workspace's own file scripts/build.js changed"]],
])("a change to %s, under the scope %s, affects %j and checks %j", (path, scope, affected, checked, escalations) => {
  const plan = planVerification(SIX, [path], scope);
  expect(plan.affected.join(" ")).toBe(affected);
  expect(plan.checked.map(folderName).join(" ")).toBe(checked);
  expect(plan.escalations).toEqual(escalations);
});

test("a root's file has all of its own ecosystem checked, and no other", () => {
  expect(planVerification(MIXED, ["package.json"]).checked).toEqual(["core/web/package.json", "package.json"]);
});

test("exactly what depends on a change, at any remove, is affected, and all of that is checked", () => {
  const names = ["a", "b", "c", "d", "e", "f"];
  const needsOfEach = fc.record(Object.fromEntries(names.map((name) => [name, fc.subarray(names, { maxLength: 2 })])));
  const property = fc.property(needsOfEach, fc.subarray(names), (needs, changed) => {
    let reached = changed;
    for (const _round of names)
      reached = names.filter((name) => [name, ...needs[name]].some((one) => reached.includes(one)));
    const paths = changed.map((name) => `packages/${name}/x.js`);
    const plan = planVerification(workspace(needs), paths);
    expect(plan.affected).toEqual(reached);
    expect(plan.checked.map(folderName)).toEqual(expect.arrayContaining(reached));
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});

const TESTED = { scripts: { test: "node check.js" } };

function commandsFor(files, changed) {
  const packages = packagesOf(files);
  const sensor = { id: "tests", command: "npm test", packages: "node", script: "test", matches: [] };
  const fired = packageSensors([sensor], packages, planVerification(packages, [changed]), [changed]);
  return fired.map(({ command }) => command);
}

// A recorded run is matched by its command, so these must stay as they are.
test.each([
  ["c++", "cd ./c++ && npm test"],
  ["my café", 'cd "./my café" && npm test'],
  ["it's $5", "cd './it'\\''s $5' && npm test"],
])("the package in %j is checked by %s", (folder, command) => {
  expect(commandsFor({ [`${folder}/package.json`]: TESTED }, `${folder}/x.js`)).toEqual([command]);
});

test("a package that lacks the script is checked by the workspace above it", () => {
  const files = { "package.json": { workspaces: ["a"], ...TESTED }, "a/package.json": {} };
  expect(commandsFor(files, "a/x.js")).toEqual(["npm test"]);
});
