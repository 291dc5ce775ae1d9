// A page that is open in `docs serve`: when it reloads, where it goes, and what it keeps.
import { renameSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser, launchBrowser } from "../support/browser.js";
import { repoWith } from "../support/repo.js";
import { runServe, soon, startServe } from "../support/servers.js";

const filler = (count) => "Boats come and go.\n\n".repeat(count);
const box = (summary, words) => `<details><summary>${summary}</summary>\n\n${words}\n\n</details>\n\n`;
const TABS = '=== "Sail"\n\n    By wind.\n\n=== "Steam"\n\n    By coal.\n\n';
const guide = (above = "") =>
  `# Guide\n\n## Before\n\n${above}${filler(30)}## Berths\n\n${box("More", "Deep water")}${TABS}## After\n\n${filler(40)}`;
const TASK = "id: dredge\npresentation: { title: Dredge }\n";

describeInBrowser("an open page", () => {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    browser = await launchBrowser();
    page = await browser.newPage();
  });
  afterAll(() => browser.close());

  /** A reload may cut a question short. */
  const sees = (read) => soon(() => page.evaluate(read).catch(() => undefined));
  const seesText = () => sees(() => document.readyState === "complete" && document.body.textContent);
  const seesPath = () => sees(() => document.readyState === "complete" && location.pathname);

  async function change(repo, files, outcome) {
    await page.evaluate(() => {
      window.outcome = "waiting";
      addEventListener("casefile:rebuilt", () => (window.outcome = "told"));
    });
    repo.write(files);
    await sees(() => document.readyState === "complete" && (window.outcome ?? "reloaded")).toBe(outcome);
  }

  test("reloads only if what it shows has changed, and says when its server has gone", async () => {
    const repo = repoWith({
      "casefile.yaml": "docs: { css: own.css }",
      "own.css": "",
      "a.md": "# A\n![Chart](chart.png) [Log](log.txt)",
      "b.md": "# B\nTides",
      "chart.png": "one",
      "log.txt": "one",
    });
    const { url, stop } = await runServe(repo);
    await page.goto(`${url}pages/a.html`);
    await page.click(".search-button");
    await page.fill(".search-input", "tides");
    await page.waitForSelector(".search-hit");
    await change(repo, { "b.md": "# B\nCurrents" }, "told");
    await page.fill(".search-input", "currents");
    await sees(() => document.querySelector(".search-hit")?.textContent).toContain("Currents");
    await change(repo, { "log.txt": "two" }, "told");
    await change(repo, { "chart.png": "one" }, "told");
    await change(repo, { "chart.png": "two" }, "reloaded");
    await change(repo, { "own.css": "p { color: teal }" }, "reloaded");
    await page.goto(`${url}graph.html`);
    await change(repo, { "b.md": "# Currents" }, "reloaded");

    await page.goto(`${url}no/such/deep%2Fpage/`);
    expect(await page.locator(".masthead .brand").evaluate((link) => link.href)).toBe(`${url}index.html`);
    await page.click(".search-button");
    await page.fill(".search-input", "currents");
    await page.click(".search-hit");
    await seesPath().toBe("/pages/b.html");

    await stop();
    await seesText().toContain("The server has stopped");
    const other = await runServe(repoWith({ "b.md": "# Elsewhere" }), ["--port", new URL(url).port]);
    await seesText().toMatch(/Currents.*Another site is served here/s);
    await other.stop();
    repo.write({ "b.md": "# Currents\nWritten meanwhile" });
    expect(await startServe(repo)).toBe(url);
    await seesText().toContain("Written meanwhile");
    await seesText().not.toContain("stopped");
  });

  test("keeps its place, its open boxes and its tabs, and follows a rename", async () => {
    const repo = repoWith({
      "mkdocs.yml": "site_name: Harbour\nmarkdown_extensions: [pymdownx.tabbed]",
      "docs/old/guide.md": guide(),
      "docs/old/other.md": "# Other",
      ".ai/tasks/queue/dredge/task.yaml": TASK,
      ".ai/tasks/active/.gitkeep": "",
    });
    const move = (from, to) => renameSync(repo.path(from), repo.path(to));
    const url = await startServe(repo);
    await page.goto(`${url}pages/docs/old/guide.html#before`);
    await page.evaluate(() => {
      document.querySelector(".prose details").open = true;
      document.querySelectorAll('[role="tab"]')[1].click();
      scrollBy(0, document.getElementById("berths").getBoundingClientRect().top - 100);
    });
    async function isAsLeft(path) {
      await seesPath().toBe(path);
      await sees(() => Math.round(document.getElementById("berths").getBoundingClientRect().top / 4) * 4).toBe(100);
      const text = await page.innerText("main");
      expect(text).toMatch(/Deep water.*By coal/s);
      expect(text).not.toMatch(/Shallows|By wind/);
    }

    const edited = guide(box("More", "Shallows") + filler(9));
    await change(repo, { "docs/old/guide.md": edited }, "reloaded");
    await isAsLeft("/pages/docs/old/guide.html");
    repo.write({ "docs/old/guide.md": null });
    await seesText().toContain("No such page");
    await change(repo, { "docs/old/guide.md": edited }, "reloaded");
    await isAsLeft("/pages/docs/old/guide.html");
    move("docs/old/guide.md", "docs/old/manual.md");
    await isAsLeft("/pages/docs/old/manual.html");
    repo.write({ "docs/old/manual.md": null });
    await seesText().toContain("No such page");
    repo.write({ "docs/old/book.md": `${edited}One more line.` });
    await isAsLeft("/pages/docs/old/book.html");

    await page.goto(`${url}sections/docs/old.html`);
    move("docs/old", "docs/new");
    await seesPath().toBe("/sections/docs/new.html");
    await page.goto(`${url}pages/docs/old/guide.html`, { waitUntil: "commit" });
    await seesPath().toBe("/pages/docs/new/book.html");

    await page.goto(`${url}tasks/dredge.html`);
    move(".ai/tasks/queue/dredge", ".ai/tasks/active/dredge");
    await sees(() => document.documentElement.dataset.source).toBe(".ai/tasks/active/dredge");
  });
});
