// `verification_scope`, on real workspaces.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { failures, ok, planeRepo, taskPath } from "../../support/plane.js";

const json = JSON.stringify;
const has = (program) => spawnSync(program, ["--version"]).status === 0;
const IGNORED = { ".gitignore": "target/\nCargo.lock\n__pycache__/\n" };

function started(files, scope) {
  const repo = planeRepo({ files: { ...IGNORED, ...files } });
  ok(
    repo,
    "task",
    "new",
    "T",
    "--id",
    "t",
    "--risk",
    "low",
    ...["lib", "my app", "app", "two", "p", "*.*"].flatMap((area) => ["--target", area]),
  );
  if (scope) repo.edit(taskPath(repo, "t", "task.yaml"), /$/, `verification_scope: ${scope}\n`);
  ok(repo, "task", "start", "t");
  const { HOME, CARGO_HOME = `${HOME}/.cargo`, RUSTUP_HOME = `${HOME}/.rustup` } = process.env;
  return repo.with({ CARGO_HOME, RUSTUP_HOME });
}

/** Each package that was checked, with whether it passed. */
const verify = (repo) =>
  repo
    .ai("verify", "t", "--json")
    .json()
    .run.commands.map(({ command, exit }) => `${/^cd "?\.\/(.*?)"? &&/.exec(command)?.[1] ?? "."} ${exit === 0}`);
const enabling = (name) => ({ ".ai/config.yaml": `extensions: { enabled: [${name}] }\n` });
const NPM = {
  "package.json": json({ workspaces: ["lib", "my app"] }),
  "lib/package.json": json({ name: "lib", scripts: { test: "node index.js" } }),
  "lib/index.js": "exports.two = 2;\n",
  "my app/package.json": json({ name: "app", dependencies: { lib: "*" }, scripts: { test: "node index.js" } }),
  "my app/index.js": 'process.exit(require("../lib").two - 2);\n',
};

test("npm: a change is checked where it is and in what depends on it, and that is recorded", () => {
  const repo = started(NPM);
  expect(verify(repo.edit("my app/index.js", /$/, "// Two\n"))).toEqual(["my app true"]);
  expect(verify(repo.edit("lib/index.js", "2", "3"))).toEqual(["lib true", "my app false"]);
  expect(failures(repo, "t").run).toContain("exited 1");
  verify(repo.edit("lib/index.js", "3", "1 + 1"));
  ok(repo, "task", "done", "t");
  repo.commit().git("branch", "-f", "main");
  expect(repo.docs("export", "t", "--out", "t.html").status).toBe(0);
  expect(repo.read("t.html")).toContain("Packages affected: lib, app.");
  expect(repo.docs("build").status).toBe(0);
  expect(repo.read(".ai/_site/code/lib/index.js.html")).toMatch(/Tasks that changed it.*tasks\/t\.html/s);
});

test.each([
  ["affected-plus-neighbors", "my app/new.js", ["lib true", "my app true"]],
  ["workspace", "README.md", ["lib true", "my app true"]],
  ["control-plane", "README.md", []],
])("the scope %s, with a change to %s", (scope, path, expected) => {
  expect(verify(started(NPM, scope).write({ [path]: "1\n" }))).toEqual(expected);
});

test("a manifest that cannot be read does not excuse its package", () => {
  expect(verify(started(NPM).edit("my app/package.json", "}}", "},}"))).toEqual(["my app false"]);
});

test("a control-plane task may change no product code", () => {
  expect(started(NPM, "control-plane-only").write({ "lib/new.js": "" }).ai("verify", "t").output).toContain(
    "changes product code: lib/new.js",
  );
});

test("a root lockfile or half the workspace widens the scope, and a root script covers members with none", () => {
  const members = ["a", "b", "c", "d"].map((name) => [`p/${name}/package.json`, json({ name })]);
  const repo = started({
    ...enabling("node"),
    "package.json": json({ workspaces: ["p/*"], scripts: { test: "node -v" } }),
    ...Object.fromEntries(members),
  });
  const escalations = () => ok(repo, "verify", "t", "--plan", "--json").json().verification.escalations;
  expect([verify(repo.write({ "p/a/x.js": "" })), escalations()]).toEqual([[". true"], []]);
  repo.write({ "p/b/x.js": "" });
  expect(escalations()).toEqual(["2 of 4 packages are affected"]);
  verify(repo.write({ "package-lock.json": "{}" }));
  expect(repo.read(taskPath(repo, "t", "events.jsonl"))).toContain(
    "the root manifest or lockfile package-lock.json changed",
  );
});

test.skipIf(!has("python3"))("Python, with a sensor of the project's own", () => {
  const repo = started({
    ".ai/config.yaml": "gate: { project_tests: false }\n",
    ".ai/sensors/unit.md": "---\npackages: python\ncommand: python3 -B -m unittest\n---\n# Unit tests\n",
    "pyproject.toml": '[tool.uv.workspace]\nmembers = ["lib", "app"]\n',
    "lib/pyproject.toml": '[project]\nname = "my_lib"\n',
    "lib/two.py": "TWO = 2\n",
    "lib/test_two.py":
      "import unittest, two\nclass T(unittest.TestCase):\n  def test(self): self.assertTrue(two.TWO)\n",
    "app/pyproject.toml": '[project]\nname = "app"\ndependencies = ["My-Lib>=0"]\n',
    "app/test_app.py":
      "import sys, unittest\nsys.path.append('../lib')\nimport two\nclass T(unittest.TestCase):\n  def test(self): self.assertEqual(two.TWO, 2)\n",
  });
  expect(verify(repo.write({ "app/new.py": "" }))).toEqual(["app true"]);
  expect(verify(repo.edit("lib/two.py", "2", "3"))).toEqual(["app false", "lib true"]);
});

test.skipIf(!has("cargo"))("Cargo", () => {
  const crate = (name, more = "") =>
    `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n${more}`;
  const repo = started({
    ...enabling("rust"),
    "Cargo.toml": '[workspace]\nmembers = ["two", "app"]\n',
    "two/Cargo.toml": crate("two"),
    "two/src/lib.rs": "pub const TWO: u8 = 2;\n",
    "app/Cargo.toml": crate("app", '[dependencies]\ntwo = { path = "../two" }\n'),
    "app/src/lib.rs": "#[test]\nfn is_two() { assert_eq!(two::TWO, 2); }\n",
  });
  expect(verify(repo.edit("two/src/lib.rs", "2", "3"))).toEqual(["app false", "two true"]);
});
