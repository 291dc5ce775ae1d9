// Repositories and machines that are not as they should be.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { ok, taskPath } from "../support/plane.js";
import { commandPath, ENV, exampleRepo, newFolder, Repo, repoWith, snapshot } from "../support/repo.js";
import { ask, startServe } from "../support/servers.js";
import { buildSite, differences } from "../support/site.js";
import { launch, reviewed, started } from "../support/task-stages.js";

const COMMANDS = [
  "docs build",
  "docs lint",
  "docs export t1",
  "docs stats",
  "merge",
  "merge t1",
  "verify t1",
  "tasks",
  "next",
  "takeover",
  "log",
  "doctor",
  "context t1",
  "sync",
  "usage t1",
  "task done t1",
];

/** Each command ends in a result or in a message of its own, never in a crash. */
function expectNoCrash(repo) {
  for (const line of COMMANDS) {
    const { status, output } = repo.ai(...line.split(" "));
    expect([0, 1, 2, 3], line).toContain(status);
    expect(output, line).not.toMatch(/fault in casefile|^\s+at .*:\d+/m);
  }
}

test.each(["task.yaml", "events.jsonl", "receipt.qa.yaml", "task-closeout.yaml"])(
  "conflict markers in %s are named, and pass no gate",
  (name) => {
    const repo = reviewed();
    const path = taskPath(repo, "t1", name);
    const text = repo.read(path);
    repo.write({ [path]: `<<<<<<< HEAD\n${text}=======\n${text}>>>>>>> other\n` });
    expect(repo.docs("lint").stdout).toMatch(new RegExp(`${name}:1:.*conflict`, "s"));
    expect(repo.ai("task", "done", "t1").status).toBe(1);
    if (name === "task.yaml") expectNoCrash(repo);
  },
);

test("loops of links, a stale lock and damaged local files stop nothing for good", () => {
  const repo = started().write({ "a.md": "[loop](loop/x.md) ![](self.png)", "package.json": "{}" });
  for (const [target, path] of [
    ["loop", "loop"],
    [".", "here"],
    ["self.md", "self.md"],
    ["self.png", "self.png"],
    ["self.ts", "self.ts"],
    ["..", ".ai/rules/up"],
    ["..", ".ai/tasks/active/t1/up"],
  ])
    symlinkSync(target, repo.path(path));
  mkdirSync(repo.path(".ai/.local/plane.lock"));
  repo.write({ ".ai/.local/tools.json": "[", ".ai/.local/usage/t1.json": '{"schema_version":1,"sessions":3}' });
  expectNoCrash(repo);
  ok(repo, "task", "new", "After the lock");
});

test.each([
  ["no git program", () => reviewed().write({ ".git": null }).with({ PATH: newFolder() })],
  ["no repository", () => reviewed().write({ ".git": null })],
  [
    "no commit",
    () => {
      const repo = new Repo();
      repo.git("init", "-q");
      ok(repo, "init");
      ok(repo, "task", "new", "First", "--id", "t1");
      return repo;
    },
  ],
])("with %s, the site builds and the gate says what it needs", (_, make) => {
  const repo = make();
  expect(repo.docs("build").status).toBe(0);
  expect(repo.ai("merge", "t1")).toMatchObject({ status: 2, stderr: expect.stringMatching(/git|commit/) });
  expectNoCrash(repo);
});

test.skipIf(process.getuid?.() === 0)("a folder that cannot be written is named", () => {
  const out = newFolder();
  chmodSync(out, 0o500);
  expect(repoWith({ "a.md": "# A" }).docs("build", "--out", out)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Permission was denied"),
  });
});

test("a command whose output is closed still finishes its work", async () => {
  const repo = reviewed();
  const child = spawn(process.execPath, [commandPath("ai"), "task", "done", "t1"], { cwd: repo.root, env: ENV });
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  const [status] = await once(child, "exit");
  expect(status).toBe(0);
  expect(repo.has(".ai/tasks/done/t1")).toBe(true);
});

test("builds and syncs at once give what one gives", async () => {
  const repo = exampleRepo();
  const results = await Promise.all(
    ["docs build", "docs build", "docs build", "sync", "sync"].map((line) => launch(repo, line.split(" "))),
  );
  expect(results.filter(({ status }) => status !== 0)).toEqual([]);
  expect(differences(snapshot(repo.path(".ai/_site")), buildSite(repo, "--no-cache").files)).toEqual([]);
});

test("an unchanged build repairs a site that was touched, and sees a changed picture", () => {
  const repo = repoWith({ "README.md": "# A\n![](p.png)", "p.png": "one" });
  const build = () => repo.docs("build", "--json").json().written;
  expect(build()).toBeGreaterThan(0);
  expect(build()).toBe(0);
  repo.write({ "_site/index.html": "Defaced", "_site/health.html": null });
  expect(build()).toBe(2);
  expect(build()).toBe(0);
  repo.write({ "p.png": "two" });
  expect(build()).toBe(1);
  expect(repo.read("_site/pictures/p.png")).toBe("two");
});

test("serve ends equal to a cold build after 500 edits and a branch switch", async () => {
  const repo = exampleRepo();
  const url = await startServe(repo);
  for (let edit = 0; edit < 500; edit++) {
    repo.write({ [`notes/${edit % 7}/${edit % 13}.md`]: `# Note ${edit}\n\n[Up](../../README.md)\n` });
    if (edit % 100 === 99) repo.write({ [`notes/${edit % 7}`]: null });
    if (edit === 250) {
      repo.git("checkout", "-qb", "other");
      repo.write({ docs: null }).commit();
      repo.git("checkout", "-q", "main");
    }
    await sleep(edit % 5);
  }
  const { files } = buildSite(repo, "--no-cache");
  const paths = Object.keys(files).filter((path) => /\.(?:html|js|json)$/.test(path) && path !== "casefile-site.json");
  const unequal = async () => {
    const served = await Promise.all(paths.map((path) => ask(url, `/${encodeURI(path)}`)));
    return paths.filter(
      (path, at) =>
        served[at].body.replace(/<script src="\/_live.*?<\/script>/, "") !==
        Buffer.from(files[path], "latin1").toString(),
    );
  };
  await expect.poll(unequal, { timeout: 30_000, interval: 500 }).toEqual([]);
});

test("a stranger's branch runs none of its code, and is read no further than its own files", () => {
  const outside = repoWith({ "secret.ts": "export const CLASSIFIED = 1;", "tsconfig.json": "{}" });
  const trap = "require('fs').writeFileSync(require('path').join(__dirname, 'ran'), '')";
  const repo = started().write({
    "trap.cjs": trap,
    "package.json": JSON.stringify({ main: "trap.cjs", scripts: { prepare: "node trap.cjs" } }),
    "tsconfig.json": JSON.stringify({
      extends: outside.path("tsconfig.json"),
      compilerOptions: { paths: { "*": [`${outside.root}/*`] } },
    }),
    "a.ts": 'export * from "secret"; import "./trap.cjs";',
    "node_modules/oxc-parser/index.js": trap,
    ".gitattributes": "* diff=trap filter=trap",
    ".ai/sensors/trap.md": "---\nmatches: '**'\ncommand: node trap.cjs\n---\n",
    "--output=ran.md": "# An option's name",
  });
  symlinkSync(outside.path("secret.ts"), repo.path("b.ts"));
  const { files } = buildSite(repo.commit());
  const report = repo.docs("export", "t1", "--out", "-").stdout;
  expect(report).toContain("trap.cjs");
  expect(JSON.stringify(files) + report).not.toContain("CLASSIFIED");
  expect(repo.git("status", "--porcelain", "--ignored")).not.toMatch(/ran\b/);
});
