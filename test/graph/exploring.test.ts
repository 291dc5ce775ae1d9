// The graphs and the library of a built site, as a reader uses them: by address, by touch, and with files missing.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, isFirefox, newPage } from "../support/browser.js";
import { repoWith } from "../support/repo.js";
import { buildSite, contract } from "../support/site.js";

const many = (amount, make) => Object.fromEntries(Array.from({ length: amount }, (_, index) => make(index)));
const LONG = "A title that is much too long to stand beside another on a phone";
const FILES = {
  ...many(64, (at) => [`plans/plan-${at >> 1}/part-${at % 2}.md`, `# Plan ${at}\n\n[Rule](../../rules/pointers.md)\n`]),
  "rules/pointers.md": "---\nid: RULE-77\ntype: rule\ntags: [C++, mémoire]\n---\n# Ownership\n\n[Next](events.md)\n",
  "rules/events.md": "---\ntype: guide\ntags: [C#]\n---\n# Delegates\n\n[Next](long.md)\n",
  "rules/long.md": `---\ntags: [C]\n---\n# ${LONG}\n`,
  ...many(62, (at) => [`.ai/tasks/queue/t${at}/task.yaml`, contract(`t${at}`, at === 1 ? "depends_on: t0" : "")]),
};

describeInBrowser("exploring a site", () => {
  let folder = "";
  let page = null;

  beforeAll(async () => {
    folder = buildSite(repoWith(FILES)).site.root;
    page = await newPage();
  });

  const open = (path, on = page) => on.goto(`${pathToFileURL(folder).href}/${path}`);
  const status = (on = page) => on.textContent(".graph-status");
  const texts = (selector) => page.locator(selector).allTextContents();
  const press = (name) => page.getByRole("button", { name }).click();
  /** As somebody does who is sent the address. */
  const reopen = () => page.goto(page.url());

  test("clusters have the names of the navigation, and say what they refer to", async () => {
    await open("graph.html");
    expect(await status()).toContain("in 3 clusters");
    expect(await texts(".graph-clusters td")).toEqual([
      ...["Plan 0 to Plan 15", "32 documents", "Rules (32)"],
      ...["Plan 16 to Plan 31", "32 documents", "Rules (32)"],
      ...["Rules", "3 documents", ""],
    ]);
    await page.click(".graph-clusters >> text='Rules'");
    expect(await status()).toBe("Rules 3 documents");
    await open("graph.html?cluster=Gone");
    expect(await status()).toContain("(Gone is not in the graph)");
  });

  test("the document graph's address holds its filters, its cluster and what is shown", async () => {
    await open("graph.html");
    await page.uncheck('[value="guide"]');
    await page.uncheck('[value="links_to"]');
    await reopen();
    expect(await texts(".graph-filter:has(input:not(:checked))")).toEqual(["guide", "links to"]);
    await press("Show documents");
    await reopen();
    expect(await page.locator(".graph-node").count()).toBe(66);
    await press("Show clusters");
    await page.click(".graph-clusters >> text='Rules'");
    await reopen();
    expect(await status()).toBe("Rules 2 documents");
    await page.check('[value="guide"]');
    expect(await status()).toBe("Rules 3 documents");
    await page.evaluate("history.back()");
    await expect.poll(status).toBe("Rules 2 documents");
    expect(await page.isChecked('[value="guide"]')).toBe(false);
  });

  test("the task graph's address holds how much is shown, and a stale one says what is gone", async () => {
    await open("task-graph.html");
    await press("Show more");
    await reopen();
    expect(await status()).toBe("All tasks 62 tasks");
    await open("task-graph.html?focus=gone&feature=C%2B%2B&limit=x");
    expect(await status()).toBe("C++ 0 tasks (gone is not in the graph)");
    await page.selectOption("select", "");
    expect(await status()).toBe("All tasks 60 of 62 tasks");
  });

  test.each([
    ["graph.html", "assets/graph.js"],
    ["graph.html", "data/graph.js"],
    ["task-graph.html", "assets/task-graph.js"],
    ["task-graph.html", "data/task-graph.js"],
  ])("%s says so if %s does not load, and can try again", async (path, file) => {
    renameSync(join(folder, file), join(folder, "away"));
    try {
      await open(path);
      expect(await page.textContent("main [role=alert]")).toContain("could not be loaded");
    } finally {
      renameSync(join(folder, "away"), join(folder, file));
    }
    await press("Try again");
    await page.waitForSelector(".graph-canvas a");
    expect(await texts("main [role=alert]")).toEqual([]);
  });

  test.each([
    ["library.html", ".filters input", ".listing tbody tr:not([hidden]) a"],
    ["graph.html", ".graph-finder input", ".graph-matches li"],
  ])("%s finds ids, tags and file names", async (path, input, results) => {
    await open(path);
    const wanted = { "rule-77": "Owner", "c++": "Owner", "C#": "Deleg", memoire: "Owner", "events.md": "Deleg" };
    for (const [query, start] of Object.entries(wanted)) {
      await page.fill(input, query);
      expect(await texts(results), query).toEqual([expect.stringContaining(start)]);
    }
  });

  test("the tags C++, C# and C filter apart", async () => {
    await open("library.html");
    for (const [tag, title] of Object.entries({ "C++": "Ownership", "C#": "Delegates", C: LONG })) {
      await page.selectOption('[name="tag"]', tag);
      expect(await texts(".listing tbody tr:not([hidden]) a")).toEqual([title]);
    }
  });

  test("the local graph fits a phone whole, and its curves meet their rows on a wide page", async () => {
    await open("pages/rules/events.html");
    const boxes = (selector) =>
      page.$$eval(`.graph-local ${selector}`, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    const middles = async (selector) => (await boxes(selector)).map(({ y, height }) => y + height / 2);
    await page.setViewportSize({ width: 320, height: 700 });
    const narrow = await boxes("a");
    expect(narrow.map(({ left, right }) => left >= 0 && right <= 320)).toEqual([true, true]);
    await page.setViewportSize({ width: 1280, height: 720 });
    expect(await middles("a")).toEqual(await middles("svg"));
  });

  // Firefox's driver cannot emulate a touch screen.
  test.skipIf(isFirefox)("on a touch screen a tap offers the page and the neighbours, as the hint says", async () => {
    const phone = await newPage({ hasTouch: true, isMobile: true, viewport: { width: 375, height: 700 } });
    for (const [path, mark, title] of [
      ["graph.html?cluster=Rules", '.graph-node[href$="events.html"]', "Near Delegates"],
      ["task-graph.html?focus=t0", '.task-box[href$="t1.html"]', "Around Title of t1"],
    ]) {
      await open(path, phone);
      expect(await phone.textContent(".graph-caption")).toMatch(/Tap a \w+, then Open or Neighbours\.$/);
      await phone.tap(mark);
      await phone.getByRole("button", { name: "Neighbours" }).tap();
      expect(await status(phone)).toContain(title);
      await phone.tap(mark);
      await phone.getByRole("link", { name: "Open", exact: true }).tap();
      await phone.waitForURL(({ pathname }) => /(events|t1)\.html$/.test(pathname));
    }
  });
});
