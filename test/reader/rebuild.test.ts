// A rebuild draws only what an edit bears on, and gives the bytes of a first build.
import { expect, test } from "vitest";
import { makeEdits, OTHER_EDITS, TEXT_EDITS } from "../support/edits.js";
import { exampleRepo, snapshot } from "../support/repo.js";
import { soon, startServe } from "../support/servers.js";
import { buildSite, differences } from "../support/site.js";

const SITE = ".ai/_site";
const MANIFEST = "casefile-site.json";
const LIVE_SCRIPT = /<script src="\/_live\/[^>]*><\/script>/;
const rebuild = (repo) => repo.docs("build", "--json").json();
const faults = (repo) => differences(snapshot(repo.path(SITE)), buildSite(repo, "--no-cache").files);

test.each([1, 2])("docs build equals a first build after each kind of edit, with seed %i", (seed) => {
  const repo = exampleRepo();
  rebuild(repo);
  for (const name of makeEdits(repo, { ...TEXT_EDITS, ...OTHER_EDITS }, seed)) {
    rebuild(repo);
    expect(faults(repo), name).toEqual([]);
  }
});

test.each([3, 4])("docs serve equals a first build after each kind of edit to a text, with seed %i", async (seed) => {
  const repo = exampleRepo();
  const url = await startServe(repo);
  async function served(path) {
    const bytes = await (await fetch(url + path)).arrayBuffer();
    return [path, Buffer.from(bytes).toString("latin1").replace(LIVE_SCRIPT, "")];
  }
  for (const name of makeEdits(repo, { ...TEXT_EDITS, title: OTHER_EDITS.title }, seed)) {
    const { [MANIFEST]: _, ...files } = buildSite(repo, "--no-cache").files;
    const servedFiles = async () => Object.fromEntries(await Promise.all(Object.keys(files).map(served)));
    await soon(async () => [name, ...differences(await servedFiles(), files)]).toEqual([name]);
  }
});

test("a new sentence draws one page and the search index, however many pages there are", () => {
  const drawnAmong = (pages) => {
    const repo = exampleRepo();
    for (let at = 0; at < pages; at++) repo.write({ [`docs/more/${at}.md`]: "# More\n[Runbook](../runbook.md)" });
    rebuild(repo);
    const { drawn } = rebuild(repo.edit("docs/runbook.md", /$/, "\nOne more sentence.\n"));
    expect(repo.read(`${SITE}/pages/docs/runbook.html`)).toContain("One more sentence.");
    return drawn - Object.keys(snapshot(repo.path(SITE, "search"))).length;
  };
  expect(drawnAmong(40)).toBe(drawnAmong(1));
});

test("each page of a chain learns of a new successor at its end", () => {
  const after = (earlier) => `---\nrelations: [{type: supersedes, target: ${earlier}.md}]\n---\n# After ${earlier}\n`;
  const repo = exampleRepo().write({ "a.md": "# A", "b.md": after("a"), "c.md": after("b"), "d.md": after("c") });
  rebuild(repo.write({ "e.md": "# After d\n" }));
  rebuild(repo.write({ "e.md": after("d") }));
  expect(repo.read(`${SITE}/pages/b.html`)).toContain("After d");
  expect(faults(repo)).toEqual([]);
});

test("a page that was changed or removed by hand is drawn again", () => {
  const repo = exampleRepo();
  rebuild(repo);
  repo.edit(`${SITE}/pages/docs/architecture.html`, "<main", "<MAIN");
  repo.write({ [`${SITE}/tasks.html`]: null, "docs/runbook.md": `${repo.read("docs/runbook.md")}\nMore.\n` });
  rebuild(repo);
  expect(faults(repo)).toEqual([]);
});
