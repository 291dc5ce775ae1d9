// A rebuild draws only what an edit bears on, and gives the bytes of a first build.
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { makeEdits, OTHER_EDITS, TEXT_EDITS } from "../support/edits.js";
import { exampleRepo, repoWith, snapshot } from "../support/repo.js";
import { ask, soon, startServe } from "../support/servers.js";
import { buildSite, differences } from "../support/site.js";

const SEED = 1;
const SITE = ".ai/_site";
const MANIFEST = "casefile-site.json";
const LIVE_SCRIPT = /<script src="\/_live\/[^>]*><\/script>/;
/** In a small site, each page's navigation names every document, and so any edit to one draws them all. */
const largerRepo = () =>
  exampleRepo().write(Object.fromEntries(Array.from({ length: 45 }, (_, at) => [`more/${at}.md`, `# More ${at}`])));
const rebuild = (repo) => repo.docs("build", "--json").json();
const faults = (repo) => differences(snapshot(repo.path(SITE)), buildSite(repo, "--no-cache").files);

test("docs build equals a first build after each kind of edit", () => {
  const repo = largerRepo();
  rebuild(repo);
  for (const name of makeEdits(repo, { ...TEXT_EDITS, ...OTHER_EDITS }, SEED)) {
    rebuild(repo);
    expect(faults(repo), name).toEqual([]);
  }
});

test("docs serve equals a first build after each kind of edit to a text", async () => {
  const repo = exampleRepo();
  const url = await startServe(repo);
  async function served(path) {
    const bytes = await (await fetch(url + path)).arrayBuffer();
    return [path, Buffer.from(bytes).toString("latin1").replace(LIVE_SCRIPT, "")];
  }
  for (const name of makeEdits(repo, { ...TEXT_EDITS, title: OTHER_EDITS.title }, SEED)) {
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
  const repo = largerRepo().write({ "a/a.md": "# A", "a/b.md": after("a"), "a/c.md": after("b") });
  repo.write({ "d/d.md": after("../a/c") });
  rebuild(repo.write({ "d/e.md": "# After d\n" }));
  rebuild(repo.write({ "d/e.md": after("d") }));
  expect(repo.read(`${SITE}/pages/a/b.html`)).toContain("After d");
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

test("a page shows the sentence of a task that now links to it", () => {
  const brief = ".ai/tasks/queue/task_08_status_page/brief.md";
  const repo = largerRepo().write({
    "one/one.md": "---\nid: two\n---\n# One",
    "two/two.md": "# Two",
    [brief]: "First [one](/one/one.md). Second [[two]]. Third [two](/two/two.md).",
  });
  rebuild(repo);
  rebuild(repo.edit("one/one.md", "id: two", "id: one"));
  expect(repo.read(`${SITE}/pages/two/two.html`)).toContain("Second");
  expect(faults(repo)).toEqual([]);
});

test("docs serve looks afresh at a file that changed while no page linked to it", async () => {
  const repo = repoWith({ "a.md": "# A\n[Output](out.txt)", "out.txt": "short" });
  const url = await startServe(repo);
  const served = () => soon(() => ask(url, "/files/out.txt"));
  await served().toMatchObject({ body: "short" });
  repo.write({ "a.md": "# A\nOutput" });
  await served().toMatchObject({ status: 404 });
  repo.write({ "out.txt": "much longer" });
  await setTimeout(300);
  repo.write({ "a.md": "# A\n[Output](out.txt)" });
  await served().toMatchObject({ body: "much longer" });
});

test("docs serve links to the sources once there is a remote", async () => {
  const repo = repoWith({ "a.md": "# A" }).commit();
  const url = await startServe(repo);
  repo.git("remote", "add", "origin", "https://github.com/example/example.git");
  await soon(async () => (await ask(url, "/pages/a.html")).body).toContain("github.com/example/example");
});
