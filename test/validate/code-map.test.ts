// The code map, through the library, the site and `ai impact`.
import { expect, test } from "vitest";
import { ok } from "../support/plane.js";
import { commandPath, repoWith } from "../support/repo.js";
import { buildSite, deadLinks, textOf } from "../support/site.js";

const { loadRepository } = await import(commandPath("index"));
const json = JSON.stringify;

const WORKSPACE = {
  "README.md": "# Example\n\nSee [the wait](packages/core/src/wait.ts).\n",
  ".ai/config.yaml": "version: 1\n",
  ".ai/rules/core.md": "---\napplies_to: packages/core/**\n---\n# Keep it pure\n",
  "package.json": json({ workspaces: ["packages/*"] }),
  "packages/core/package.json": json({ name: "@example/core", exports: { ".": "./dist/index.js" } }),
  "packages/core/src/index.ts": 'export * from "./wait.js";\nexport { default as cap } from "./cap";\n',
  "packages/core/src/wait.ts": 'export function wait() { return "SOURCE TEXT"; }\nexport const idle = () => 0;\n',
  "packages/core/src/cap.ts": "export default class Cap { static of() {} }\n",
  "packages/app/package.json": json({ name: "app", dependencies: { "@example/core": "*" } }),
  "packages/app/tsconfig.json": '{ // Ours\n"extends": "../../tsconfig.base", }',
  "tsconfig.base.json": json({ compilerOptions: { paths: { "@/*": ["./packages/app/src/*"] } } }),
  "packages/app/src/main.tsx": [
    'import { wait as pause, cap } from "@example/core"; import * as ui from "@/ui"; import "left-pad";',
    "export const main = () => { pause(); cap.of(); return <ui.Button />; };",
    "export function hidden({ pause }) { pause(); }",
  ].join("\n"),
  "packages/app/src/ui/index.jsx": "export function Button() { return <b />; }\n",
  "packages/app/src/broken.js": "\nlet = = 1;\n",
  "packages/app/test/main.test.ts": 'import { main } from "../src/main.js";\nmain();\n',
  "projects/py/pyproject.toml": '[project]\nname = "py"\n',
  "projects/py/src/pay/__init__.py": "from .retry import *\n",
  "projects/py/src/pay/retry.py": "def retry(): pass\ndef other(): pass\n",
  "projects/py/src/pay/jobs/run.py": [
    "import pay.retry, os\nfrom .. import retry as module\nfrom ..retry import other",
    "class Job:\n  def run(self):\n    pay.other()\n    self.stop()\n  def stop(self, other=None):\n    other()\n",
  ].join("\n"),
  "projects/go/go.mod": "module example.com/tool\n",
};

test("imports and calls resolve, and a hidden name is no call", async () => {
  const { files } = (await loadRepository(repoWith(WORKSPACE).root)).code;
  const describeCall = ({ from, path, symbol }) => `${from} ${path.split("/").at(-1)} ${symbol}`;
  const calls = (path) =>
    files
      .get(path)
      .references.filter(({ isCall }) => isCall)
      .map(describeCall);
  expect(files.get("packages/app/src/main.tsx")).toMatchObject({
    imports: ["packages/app/src/ui/index.jsx", "packages/core/src/index.ts"],
    outside: ["left-pad"],
  });
  expect(calls("packages/app/src/main.tsx")).toEqual([
    "main wait.ts wait",
    "main cap.ts Cap.of",
    "main index.jsx Button",
  ]);
  expect(files.get("packages/app/src/broken.js").fault).toBe("It does not parse at line 2.");
  expect(files.get("projects/py/src/pay/jobs/run.py")).toMatchObject({
    imports: ["projects/py/src/pay/retry.py"],
    outside: ["os"],
  });
  expect(calls("projects/py/src/pay/jobs/run.py")).toEqual(["Job.run retry.py other"]);
});

test("an index of many files gives each name from the first that has it, also through another index", async () => {
  const names = Array.from({ length: 30 }, (_, at) => `part${at}`);
  const repo = repoWith({
    ...Object.fromEntries(names.map((name) => [`${name}.ts`, `export function ${name}() {}\n`])),
    "package.json": "{}",
    "inner.ts": 'export * from "./own.js";\n',
    "own.ts": "export function part29() {}\n",
    "index.ts": ["inner", ...names].map((name) => `export * from "./${name}.js";\n`).join(""),
    "main.ts": 'import { part7, part29 } from "./index.js";\npart7();\npart29();\n',
  });
  const { files } = (await loadRepository(repo.root)).code;
  expect(files.get("main.ts").references.map(({ path }) => path)).toEqual(["part7.ts", "own.ts"]);
});

test("the site joins files to rules and documents, and publishes no source", () => {
  const repo = repoWith(WORKSPACE);
  const built = buildSite(repo);
  expect(deadLinks(built)).toEqual([]);
  expect(textOf(built.files["code/packages/core/src/wait.ts.html"])).toMatch(
    /wait.*Imported by.*index\.ts.*Keep it pure.*Example/s,
  );
  expect(textOf(built.files["code.html"])).toMatch(/This language has no index.*broken\.js.*does not resolve/s);
  expect(Object.values(built.files).join()).not.toContain("SOURCE TEXT");
  expect(repo.docs("search", "idle", "--json").json().hits[0].url).toBe("code/packages/core/src/wait.ts.html#idle");
  expect(repo.ai("doctor").stdout).toMatch(/6 files indexed\. Skipped: packages\/app\/src\/broken\.js/);
  const hasCode = (...flags) => /code\.html|wait\.ts\.html|idle/.test(json(buildSite(repo, ...flags).files));
  repo.edit("README.md", /^/, "---\nvisibility: public\n---\n");
  expect([hasCode(), hasCode("--public"), hasCode("--set", "docs.code=false")]).toEqual([true, false, false]);
});

test("impact follows a file's importers, and only a symbol's own users", () => {
  const repo = repoWith(WORKSPACE).commit();
  const impact = (what) => ok(repo, "impact", what, "--json").json();
  const reached = { tests: ["packages/app/test/main.test.ts"], packages: ["@example/core", "app"] };
  expect(impact("packages/core/src/wait.ts")).toMatchObject(reached);
  expect(impact("wait")).toMatchObject({ ...reached, users: [{ symbol: "main", isCall: true }, { isCall: false }] });
  expect(impact("packages/core/src/wait.ts:idle")).toMatchObject({ files: [], tests: [] });
  ok(repo, "task", "new", "Cap", "--id", "t", "--target", "packages/core/src/cap.ts");
  expect(impact("t")).toMatchObject(reached);
  expect(repo.ai("impact", "wiat").status).toBe(2);
});

test("code that is nested past all reason is skipped", async () => {
  const deep = (open, close) => `x = ${open.repeat(100_000)}1${close.repeat(100_000)}\n`;
  const shapes = [
    deep("(", ")"),
    deep("[\n", "]"),
    deep("-\n", ""),
    deep("", "\n+1"),
    deep("a=>\n", ""),
    deep("", "\n.b"),
  ];
  const repo = repoWith({
    "package.json": "{}",
    ...Object.fromEntries(shapes.map((text, at) => [`a${at}.js`, text])),
    "b.py": shapes[0],
  });
  expect(repo.ai("impact", "a0.js", "--json").json().skipped).toHaveLength(7);
});
