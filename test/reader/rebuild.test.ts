// A rebuild draws only what an edit bears on, and gives the bytes of a first build.
import { expect, test } from "vitest";
import { makeEdits, OTHER_EDITS, TEXT_EDITS } from "../support/edits.js";
import { exampleRepo, snapshot } from "../support/repo.js";
import { buildSite, differences } from "../support/site.js";

const SITE = ".ai/_site";
const rebuild = (repo) => repo.docs("build", "--json").json();
const faults = (repo) => differences(snapshot(repo.path(SITE)), buildSite(repo, "--no-cache").files);

test.each(Array.from({length: Number(process.env.SEEDS ?? 2)}, (_, i) => i + 1))("docs build equals a first build after each kind of edit, with seed %i", { timeout: 120_000 }, (seed) => {
  const repo = exampleRepo();
  rebuild(repo);
  for (const name of makeEdits(repo, { ...TEXT_EDITS, ...OTHER_EDITS }, seed)) {
    rebuild(repo);
    expect(faults(repo), name).toEqual([]);
  }
});

test("a new sentence draws one page, however many there are", () => {
  const drawnAmong = (pages) => {
    const repo = exampleRepo();
    for (let at = 0; at < pages; at++) repo.write({ [`docs/more/${at}.md`]: "# More\n[Runbook](../runbook.md)" });
    rebuild(repo);
    repo.write({ "docs/runbook.md": `${repo.read("docs/runbook.md")}\nOne more sentence.\n` });
    const { drawn, files } = rebuild(repo);
    const searchFiles = Object.keys(snapshot(repo.path(SITE, "search"))).length;
    expect(repo.read(`${SITE}/pages/docs/runbook.html`)).toContain("One more sentence.");
    expect(drawn).toBeLessThan(files / 2);
    return drawn - searchFiles;
  };
  expect(drawnAmong(40)).toBe(drawnAmong(1));
});

test("a page that was changed or removed by hand is drawn again", () => {
  const repo = exampleRepo();
  rebuild(repo);
  repo.edit(`${SITE}/pages/docs/architecture.html`, "<main", "<MAIN");
  repo.write({ [`${SITE}/tasks.html`]: null, "docs/runbook.md": `${repo.read("docs/runbook.md")}\nMore.\n` });
  rebuild(repo);
  expect(faults(repo)).toEqual([]);
});
