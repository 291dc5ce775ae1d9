// The copy must run the code that it is meant to, and leave the checkout alone.
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { ok } from "../../support/plane.js";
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
  withTask,
} from "../../support/proof.js";
import { commandPath, ENV, newFolder, snapshot } from "../../support/repo.js";

const TESTS = "test/price.test.js";
const honestFix = (repo) => append(fixRounding(repo), TESTS, ROUNDS);
const skipOldTest = (repo) => repo.edit(TESTS, 'test("refuses', 'test.skip("refuses');
const RIGHT = { failWithoutChange: [`${TESTS} > rounds`], brokenByChange: [`${TESTS} > refuses a negative amount`] };

test.each(["relative", "absolute"])("a workspace's %s link leads to the copy's code", (kind) => {
  const repo = onBranch({
    ".gitignore": "node_modules\n",
    "package.json": packageJson("npm test --workspaces --if-present", { workspaces: ["packages/*"] }),
    "packages/tax/package.json": JSON.stringify({ name: "@shop/tax", type: "module", main: "index.js" }),
    "packages/tax/index.js": "export const tax = 1;\n",
    "packages/app/package.json": packageJson("node --test", { name: "app", dependencies: { "@shop/tax": "*" } }),
    "packages/app/tax.test.js": nodeTest(
      'import { tax } from "@shop/tax";\ntest("tax", () => assert.equal(tax, 1));\n',
    ),
  });
  mkdirSync(repo.path("node_modules/@shop"), { recursive: true });
  symlinkSync(
    kind === "relative" ? "../../packages/tax" : repo.path("packages/tax"),
    repo.path("node_modules/@shop/tax"),
  );
  repo.edit("packages/tax/index.js", "1", "2").edit("packages/app/tax.test.js", "tax, 1", "tax, 2");
  const names = ["packages/app/tax.test.js > tax"];
  expect(tryBranch(repo).tests).toMatchObject({ failWithoutChange: names, brokenByChange: names, experiment: "ran" });
});

describe.skipIf(lacks.pytest)("an editable Python install", () => {
  /** Such an install is a .pth file that names a folder of the checkout. */
  function installed(folder) {
    const repo = onBranch({
      ".gitignore": ".venv\n",
      "pyproject.toml": '[project]\nname = "shop"\n',
      [`${folder}/shop/__init__.py`]: "TAX = 1\n",
      "tests/test_tax.py": "import shop\n\ndef test_tax():\n    assert shop.TAX == 1\n",
    });
    repo.run("python3", ["-m", "venv", "--without-pip", ".venv"]);
    const ask = (python, code) => repo.run(python, ["-c", code]).stdout.trim();
    const packages = ask(".venv/bin/python3", "import site; print(site.getsitepackages()[0])");
    const ofPytest = repo
      .with({ HOME: process.env.HOME })
      .run("python3", ["-c", "import pytest; print(pytest.__path__[0])"]);
    writeFileSync(join(packages, "shop.pth"), `${repo.path(folder)}\n${join(ofPytest.stdout.trim(), "..")}\n`);
    repo.edit(`${folder}/shop/__init__.py`, "1", "2").edit("tests/test_tax.py", "1", "2");
    return repo.with({ PATH: `${repo.path(".venv/bin")}:${ENV.PATH}` });
  }

  test("gives the right result in a usual layout", () => {
    const names = ["tests/test_tax.py > test_tax"];
    expect(tryBranch(installed("src")).tests).toMatchObject({ failWithoutChange: names, brokenByChange: names });
  });

  test("is inconclusive where the checkout's code is loaded all the same", () => {
    const { tests, headline } = tryBranch(installed("odd/place"));
    expect(tests).toMatchObject({ experiment: "inconclusive", failWithoutChange: [], brokenByChange: [] });
    expect(headline).toContain("inconclusive");
  });
});

describe("built output", () => {
  const BUILD = "mkdir -p dist && cp src/*.js dist/";
  const built = (script) => ({
    ...SHOP,
    ".gitignore": "dist\n",
    "package.json": packageJson(script),
    [TESTS]: SHOP[TESTS].replace("../src/", "../dist/"),
  });
  function work(repo) {
    skipOldTest(dropValidation(honestFix(repo)));
    repo.run("sh", ["-c", BUILD]);
    return repo;
  }

  test("is built again where the test command builds it", () => {
    expect(tryBranch(work(onBranch(built(`${BUILD} && node --test`)))).tests).toMatchObject(RIGHT);
  });

  test("is built again where an earlier command builds it", () => {
    const repo = work(withTask(built("node --test"), `gate: { commands: ["${BUILD}", npm test] }`));
    expect(tryBranch(repo).tests).toMatchObject(RIGHT);
  });

  test.each(["rate.bin", "made/other.bin"])("is inconclusive where %s was made by hand from changed data", (made) => {
    const reads = `import { readFileSync } from "node:fs";
test("rate", () => assert.equal(readFileSync("${made}", "utf8"), "1"));
`;
    const repo = onBranch({ ...SHOP, ".gitignore": "*.bin\n", "rate.txt": "1", [TESTS]: SHOP[TESTS] + reads });
    repo
      .write({ "rate.txt": "2" })
      .write({ [made]: "2" })
      .edit(TESTS, '"1"', '"2"');
    const { tests } = tryBranch(repo);
    expect(tests).toMatchObject({ experiment: "inconclusive", brokenByChange: [] });
    expect(tests.notes[0]).toContain("may have been built from the branch's");
  });

  test("is inconclusive where nothing builds it", () => {
    const { tests } = tryBranch(work(onBranch(built("node --test"))));
    expect(tests).toMatchObject({ experiment: "inconclusive", failWithoutChange: [] });
    expect(tests.notes[0]).toContain("a built or installed copy");
  });
});

test("a test that passes only in the checkout is no proof", () => {
  const repo = fixRounding(withTask(SHOP));
  append(repo, TESTS, `test("here", () => assert.equal(process.cwd(), ${JSON.stringify(repo.root)}));\n`);
  expect(tryBranch(repo).tests).toMatchObject({
    experiment: "inconclusive",
    failWithoutChange: [],
    unreliable: [{ name: `${TESTS} > here`, cause: "fails-in-copy" }],
  });
});

test("tests get the ignored files and git, and what they write stays in the copy", () => {
  const writer = `import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { execSync } from "node:child_process";
assert.equal(readFileSync("local/data", "utf8"), "kept");
assert.equal(String(execSync("git rev-parse --show-toplevel")).trim(), process.cwd());
for (const path of ["local/data", "node_modules/dep/index.js", "src/label.js", "made.txt"]) appendFileSync(path, " ");
execSync("git tag -f made");
`;
  const repo = onBranch({ ...SHOP, ".gitignore": "local\nnode_modules\n", [TESTS]: SHOP[TESTS] + writer });
  skipOldTest(dropValidation(honestFix(repo))).write({ "local/data": "kept", "node_modules/dep/index.js": "" });
  const before = snapshot(repo.root);
  const temporary = newFolder();
  expect(tryBranch(repo.with({ TMPDIR: temporary })).tests).toMatchObject(RIGHT);
  expect(snapshot(repo.root)).toEqual(before);
  expect(readdirSync(temporary)).toEqual([]);
});

test("the target's files are never written into a Python environment, which the copy shares", () => {
  const repo = honestFix(onBranch({ ...SHOP, "venv/pyvenv.cfg": "", "venv/lib/package.txt": "old" }));
  repo.git("rm", "-rq", "--cached", "venv");
  repo.git("config", "clone.defaultRemoteName", "upstream");
  repo.write({ ".gitignore": "venv\n", "venv/lib/package.txt": "upgraded" });
  expect(tryBranch(repo).tests.failWithoutChange).toEqual(RIGHT.failWithoutChange);
  expect(repo.read("venv/lib/package.txt")).toBe("upgraded");
});

test("a plane in a subfolder, and a checkout with CRLF line ends", () => {
  const files = Object.entries(SHOP).map(([path, text]) => [`app/${path}`, text]);
  const repo = onBranch({
    ...Object.fromEntries(files),
    "app/casefile.yaml": "name: App\n",
    ".gitattributes": "*.js eol=crlf\n",
  });
  repo.edit("app/src/price.js", "1.1", "2").edit(`app/${TESTS}`, "11", "20");
  const { tests } = ok(repo, "-C", "app", "merge", "--base", "main", "--run", "--json").json();
  expect(tests.brokenByChange).toEqual([`${TESTS} > adds tax`]);
});

test("nothing is left after a kill", async () => {
  const temporary = newFolder();
  const started = join(newFolder(), "started");
  const waits = `(await import("node:fs")).writeFileSync(${JSON.stringify(started)}, ""); setInterval(() => {}, 1000);\n`;
  const repo = append(fixRounding(onBranch(SHOP)), TESTS, waits);
  const env = { ...ENV, TMPDIR: temporary };
  const child = spawn(process.execPath, [commandPath("ai"), "merge", "--base", "main", "--run"], {
    cwd: repo.root,
    env,
  });
  await vi.waitFor(() => expect(existsSync(started)).toBe(true), 30_000);
  expect(readdirSync(temporary)).not.toEqual([]);
  child.kill("SIGKILL");
  await vi.waitFor(() => expect(readdirSync(temporary)).toEqual([]), 10_000);
});
