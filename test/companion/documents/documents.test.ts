// `ai mv`, `ai new` and `ai adopt`.
import { expect, test } from "vitest";
import { BASELINE_FILE } from "../../../src/model/paths.js";
import { ok } from "../../support/plane.js";
import { exampleRepo, Repo, repoWith, snapshot } from "../../support/repo.js";
import { contract, differences, PNG } from "../../support/site.js";

const linking = (path, id = "guide") =>
  [
    "\ufeff---",
    `relations: [{ type: informs, target: ["${path.replaceAll("%20", " ")}"] }, { type: part_of, target: ${id} }] # guide`,
    "---",
    `😀 [a](${path}#part "docs/guide.md") [![b](docs/p.png)](<${path}>) [c](/${path.replace(".md", "")}) [[${id}#part|d]]`,
    `> <a href='./${path}?x'>e</a> [f][ref] \`[g](docs/guide.md)\` docs/guide.md [h](https://example.com/docs/guide.md)`,
    "",
    `[ref]: ${path} 'T'`,
  ].join("\r\n");
const guide = (up, id = "guide") =>
  `---\nid: '${id}'\n---\n## Part\n![p](${up}p.png) [self](#part) [web](//example.com)`;
const start = () => repoWith({ "a.md": linking("docs/guide.md"), "docs/guide.md": guide(""), "docs/p.png": PNG });

test("mv updates every link to a file and from it, and no other byte", () => {
  const repo = start();
  const before = snapshot(repo.root);
  expect(ok(repo, "mv", "docs/guide.md", "how to/b.md", "--dry-run").stdout).toContain(
    "a.md:7: docs/guide.md → how%20to/b.md",
  );
  expect(snapshot(repo.root)).toEqual(before);
  ok(repo, "mv", "docs/guide.md", "how to/b.md");
  expect(Object.keys(snapshot(repo.root))).toEqual(["a.md", "docs/p.png", "how to/b.md"]);
  expect([repo.read("a.md"), repo.read("how to/b.md")]).toEqual([linking("how%20to/b.md"), guide("../docs/")]);
});

test("mv renames an id", () => {
  const repo = start();
  ok(repo, "mv", "guide", "handbook");
  expect([repo.read("a.md"), repo.read("docs/guide.md")]).toEqual([
    linking("docs/guide.md", "handbook"),
    guide("", "handbook"),
  ]);
});

test("moving each folder of the example there and back leaves it as it was", () => {
  const repo = exampleRepo().edit(".ai/config.yaml", /$/, "docs: { nav: [./docs/guides/] }\n").commit();
  for (const folder of ["docs/guides", "docs", ".ai/rules", "src", "README.md"]) {
    const away = `a/b é/${folder.endsWith(".md") ? "c.md" : "c"}`;
    ok(repo, "mv", folder, away);
    expect(repo.lint()).toEqual([]);
    ok(repo, "mv", away, folder);
    expect(repo.git("status", "--porcelain"), folder).toBe("");
  }
});

test("an id that comes of a file's name follows the file", () => {
  const repo = repoWith({
    "casefile.yaml": 'docs: { collections: { include: "*.md", id: "{file}", relations: { next: informs } } }',
    "one.md": "---\nnext: two-b, two\n---\n[[two]]",
    ...{ "two.md": "", "two-b.md": "" },
  });
  ok(repo, "mv", "two.md", "three.md");
  expect(repo.read("one.md")).toBe("---\nnext: two-b, three\n---\n[[three]]");
});

test.each([
  [["docs/guide.md", "a.md"], 3, /exists/],
  [["docs/guide.md", "../out.md"], 2, /outside/],
  [["docs/guide.md", "docs/guide.txt"], 1, /would be lost/],
  [["docs", "docs/in"], 2, /itself/],
  [["guide", "t"], 3, /already has/],
  [["guide", "a: b"], 2, /cannot be an id/],
  [["gide", "x"], 2, /"guide"/],
  [["t", "u"], 1, /bound to its id/],
  [[".ai", "plane"], 1, /bound to its id/],
])("mv %j is refused, and changes nothing", (args, status, message) => {
  const repo = start().write({ ".ai/tasks/queue/t/task.yaml": contract("t") });
  const before = snapshot(repo.root);
  expect(repo.ai("mv", ...args)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  expect(differences(before, snapshot(repo.root))).toEqual([]);
});

test.each([
  ["docs/guide.md", "build/guide.md", "build/guide.md"],
  ["docs/p.png", "docs/draft-p.png", "docs/draft-p.png"],
  ["docs", "art", "art/p.png"],
  ["docs/p.png", "projects/api/out/p.png", "projects/api/out/p.png"],
])("mv %s %s is refused, since git would ignore it", (from, to, ignored) => {
  const repo = start().write({ ".gitignore": "build/\ndraft-*\n/art/*.png\nprojects/\n" }).commit();
  new Repo(repo.path("projects/api")).write({ ".gitignore": "out/\n" }).commit();
  expect(repo.ai("mv", from, to)).toMatchObject({ status: 1, stderr: expect.stringContaining(`ignore ${ignored}.`) });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("mv works within a plane or a product that the outer repository ignores", () => {
  const repo = repoWith({ ".gitignore": ".ai/\nprojects/\n", ".ai/config.yaml": "", ".ai/a.md": "" }).commit();
  new Repo(repo.path("projects/api")).write({ "a.md": "" }).commit();
  ok(repo, "mv", ".ai/a.md", ".ai/b.md");
  ok(repo, "mv", "projects/api/a.md", "projects/api/b.md");
  ok(repo, "mv", "projects/api", "projects/web");
});

test("mv refuses a journal that leads out of the repository", () => {
  const outer = repoWith({ "other.md": "Mine" });
  const files = [{ path: "../other.md", before: "Mine", after: "Theirs" }];
  const journal = JSON.stringify({ version: 1, typed: { old: "a.md", wanted: "b.md" }, files });
  const repo = new Repo(outer.path("inner")).write({ "a.md": "", ".casefile-move.json": journal });
  expect(repo.ai("mv", "a.md", "b.md")).toMatchObject({ status: 3, stderr: expect.stringContaining("cannot be read") });
  expect(outer.read("other.md")).toBe("Mine");
});

test("new writes beside its kind, with the next number, and lints clean", () => {
  const repo = exampleRepo().edit(".ai/config.yaml", /$/, "docs: { sections: { playbook: [Steps] } }\n");
  const made = ok(repo, "new", "decision", 'Use "$&" [[queues]]: now', "--json").json();
  expect(made).toMatchObject({ path: "docs/decisions/0004-use-queues-now.md", id: "decision-use-queues-now" });
  expect(repo.docs("search", "--json", made.id).json().hits[0].title).toBe('Use "$&" [[queues]]: now');
  ok(repo, "new", "tutorial", "First steps", "--product");
  ok(repo, "new", "playbook", "Outage", "--dir", "ops");
  expect(repo.read("docs/guides/first-steps.md")).toContain('visibility: "internal"');
  expect(repo.lint()).toEqual([]);
  expect(repo.ai("new", "tutorial", "First steps").status).toBe(3);
  expect(repo.ai("new", "decison", "X")).toMatchObject({ status: 2, stderr: expect.stringContaining('"decision"') });
});

test("a baseline lets untyped documents be until they change", () => {
  const repo = repoWith({
    ".ai/config.yaml": "",
    "README.md": "# R",
    "docs/a.md": "[b](b.md)\n",
    "docs/b.md": "# B\n",
  });
  expect(ok(repo, "adopt").stdout).toMatch(/^new +docs\/a.md\nnew +docs\/b.md\n2 untyped/);
  expect(repo.has(BASELINE_FILE)).toBe(false);
  ok(repo, "docs", "adopt", "--write-baseline");
  ok(repo, "mv", "docs/b.md", "docs/c.md");
  ok(repo, "new", "spec", "Typed");
  expect(repo.edit("docs/a.md", "\n", "\r\n").write({ "README.md": "# Changed", "src/notes.md": "" }).lint()).toEqual(
    [],
  );
  const found = repo.write({ "docs/c.md": "# Changed", "docs/deep/d.md": "" }).lint();
  expect(found.map(({ file, code }) => `${file} ${code}`)).toEqual([
    "docs/c.md document-untyped",
    "docs/deep/d.md document-untyped",
  ]);
});

test("mv, run again after it has finished, says that the new path exists", () => {
  const repo = start();
  ok(repo, "mv", "docs/guide.md", "docs/manual.md");
  expect(repo.ai("mv", "docs/guide.md", "docs/manual.md").stderr).toContain("but docs/manual.md exists");
  expect(repo.ai("mv", "docs/guide.md", "docs/other.md").stderr).not.toContain("exists");
});
