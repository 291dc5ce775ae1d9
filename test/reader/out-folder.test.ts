// A build removes and replaces only what it wrote.
import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { repoWith, snapshot } from "../support/repo.js";
import { differences } from "../support/site.js";

function builtRepo() {
  const repo = repoWith({ "a.md": "# A", "old/b.md": "# B" });
  expect(repo.docs("build").status).toBe(0);
  return repo;
}

test.each(["public", "public/index.html", "."])("--out %s is refused, and nothing changes", (out) => {
  const repo = repoWith({ "a.md": "# A", "public/index.html": "Mine" });
  const before = snapshot(repo.root);
  expect(repo.docs("build", "--out", out).status).toBe(2);
  expect(snapshot(repo.root)).toEqual(before);
});

test("stale output goes, damaged output is written again, and others' files stay", () => {
  const repo = builtRepo().write({ old: null, "_site/CNAME": "Mine", "_site/pages/a.html": "Damaged" });
  expect(repo.docs("build").status).toBe(0);
  expect([repo.has("_site/pages/old"), repo.read("_site/CNAME")]).toEqual([false, "Mine"]);
  expect(repo.read("_site/pages/a.html")).toContain("<!doctype html>");
  expect(repo.docs("build", "--json").json()).toMatchObject({ written: 0, removed: 0 });
});

test("a checkout for GitHub Pages is accepted, and its own files outlast every build", () => {
  const pages = repoWith({ ".nojekyll": "", CNAME: "docs.example.com", ".gitattributes": "* -text" }).commit();
  const repo = repoWith({ "a.md": "# A", "b.md": "---\nvisibility: public\n---\n# B" });
  expect(repo.docs("build", "--out", pages.root).status).toBe(0);
  expect(repo.docs("build", "--out", pages.root, "--public").status).toBe(0);
  expect([pages.has("pages/a.html"), pages.has("pages/b.html")]).toEqual([false, true]);
  expect(pages.git("status", "--porcelain", "--untracked-files=no")).toBe("");
});

test("someone's file in a new page's place stops the build, and the site stays whole", () => {
  const repo = builtRepo().write({ old: null, "c.md": "# C", "_site/pages/c.html": "Mine" });
  const before = snapshot(repo.path("_site"));
  expect(repo.docs("build").status).toBe(2);
  expect(differences(snapshot(repo.path("_site")), before)).toEqual([]);
});

test("a list of files that reaches outside the site removes nothing", () => {
  const repo = builtRepo().edit("_site/casefile-site.json", '"index.html"', '"../a.md"');
  expect([repo.docs("build").status, repo.has("a.md")]).toEqual([2, true]);
});

test("a list of files that holds something other than a path is called damaged", () => {
  const repo = repoWith({ "a.md": "# A", "_site/casefile-site.json": '{ "version": 1, "files": [7] }' });
  expect(repo.docs("build")).toMatchObject({ status: 2, stderr: expect.stringContaining("is damaged") });
});

test("nothing is written through a linked _site", () => {
  const repo = repoWith({ "a.md": "# A" });
  const elsewhere = repoWith({});
  symlinkSync(elsewhere.root, repo.path("_site"));
  expect([repo.docs("build").status, snapshot(elsewhere.root)]).toEqual([2, {}]);
});
