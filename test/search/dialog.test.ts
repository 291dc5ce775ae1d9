// Search on a built site, opened from disk.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { describeInBrowser, newPage } from "../support/browser.js";
import { repoWith } from "../support/repo.js";
import { buildSite } from "../support/site.js";

const decision = (more, text) => `---\ntype: decision\nstatus: accepted\n${more}\n---\n${text}`;
const scattered = (at) => [
  `rules/${at}.md`,
  `# Rule ${at}\n\nThe tide turns. A queue of boats waits for the boats. It turns.`,
];

const FILES = {
  ...Object.fromEntries(Array.from({ length: 14 }, (_, at) => scattered(at))),
  "README.md": "# `<b>Home</b>`\n\n## End\n\n`<img src=x>` needle",
  "long.md": `# Harbour\n\n${"Filler words. ".repeat(300)}\n\n## Late\n\nIt waits for the\ntide, as a rule.`,
  "policy.md": "# Policy\n\nOne retry is enough.",
  "lang/c.md": "# First\n\nWritten in C, long ago.",
  "lang/cpp.md": "# Second\n\nWritten in C++, later.",
  "lang/sharp.md": "# Third\n\nWritten in C#.",
  "old.md": decision("id: old", "# Ferries\n\nFerries, ferries and more ferries."),
  "new.md": decision("relations: [{ type: supersedes, target: old }]", "# A bridge\n\nIt ends the need for ferries."),
  "japanese.md": "# 案内\n\n決済の再\n試行を追加する",
  "berths.md": "# Assigning berths to the boats that arrive\n\nBy length.",
  "package.json": '{ "name": "harbour" }',
  "src/berths.ts": "export const berths = 1;",
  "north/setup.md": "# Setup\n\nMoorings.",
  "south/setup.md": "# Setup\n\nBuoys.",
};

describeInBrowser("search", () => {
  let out = "";
  let page = null;
  const reach = (state) => page.waitForSelector(`.search-dialog[data-state="${state}"]`);
  const isOpen = () => page.isVisible(".search-dialog");
  const titles = () => page.locator(".search-title").allTextContents();

  async function search(query, state = "results") {
    if (!(await isOpen())) await page.keyboard.press("/");
    await page.fill(".search-input", "");
    await reach("empty");
    await page.fill(".search-input", query);
    await reach(state);
    return titles();
  }

  /** The result puts it back. */
  function takeAway(path) {
    let isAway = true;
    renameSync(join(out, path), join(out, "away"));
    function putBack() {
      if (isAway) renameSync(join(out, "away"), join(out, path));
      isAway = false;
    }
    onTestFinished(putBack);
    return putBack;
  }

  beforeAll(async () => {
    out = buildSite(repoWith(FILES)).out;
    page = await newPage();
  });
  beforeEach(async () => {
    await page.goto("about:blank");
    await page.goto(pathToFileURL(join(out, "index.html")).href);
  });

  test("finds a phrase, and leads to it", async () => {
    expect((await search("waits for the tide"))[0]).toBe("Harbour");
    expect(await page.textContent(".search-status")).toBe("15 results");
    expect(await search('"waits for the tide"')).toEqual(["Harbour"]);
    expect(await page.locator(".search-hit mark").allTextContents()).toEqual(["waits for the tide"]);
    expect(await page.getAttribute(".search-hit", "href")).toMatch(/long\.html#late$/);
  });

  test("knows other forms of a word, names with signs, and Japanese across a line break", async () => {
    expect(await search("retries")).toEqual(["Policy"]);
    expect(await search("C++")).toEqual(["Second"]);
    expect(await search("c#")).toEqual(["Third"]);
    expect(await search("C written")).toEqual(["First"]);
    expect(await search("再試行")).toEqual(["案内"]);
  });

  test("puts a decision above the one that it superseded, and says which that is", async () => {
    expect(await search("ferry")).toEqual(["A bridge", "Ferries"]);
    expect(await page.locator(".search-fact:last-child").allTextContents()).toEqual(["accepted", "superseded"]);
  });

  test("puts a document above a source file, unless the query is that file's name", async () => {
    expect(await search("berths")).toEqual(["Assigning berths to the boats that arrive", "berths.ts"]);
    expect((await search("berths.ts"))[0]).toBe("berths.ts");
  });

  test("shows the path of a hit whose title another page has", async () => {
    await search("buoys");
    expect(await page.locator(".search-path").allTextContents()).toEqual(["south/setup.md"]);
    await search("needle");
    expect(await page.locator(".search-path").count()).toBe(0);
  });

  test("takes the letter that follows / at once", async () => {
    const takesLetters = await page.evaluate(() => {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "/", bubbles: true }));
      return document.activeElement.matches(".search-input");
    });
    expect(takesLetters).toBe(true);
  });

  test("works by keyboard, and passes axe in both schemes", async () => {
    for (const _scheme of ["dark", "light"]) {
      await page.click(".theme-button");
      await page.focus(".search-button");
      await search("queue");
      await page.keyboard.press("ArrowUp");
      await page.keyboard.press("Enter");
      await expect.poll(() => page.locator(".search-hit").count()).toBe(14);
      expect(await page.getAttribute(".search-input", "aria-activedescendant")).toBe("cf:search-option-10");
      await page.evaluate(axe.source);
      expect((await page.evaluate("axe.run('.search-dialog')")).violations).toEqual([]);
      await page.keyboard.press("Escape");
      expect(await isOpen()).toBe(false);
      expect(await page.evaluate("document.activeElement.matches('.search-button')")).toBe(true);
    }
  });

  test("shows markup as text, closes on a hit in the same page, and opens again on Back", async () => {
    expect(await search("needle")).toEqual(["<b>Home</b>"]);
    expect(await page.textContent(".search-snippet")).toBe("<img src=x> needle");
    await page.keyboard.press("Enter");
    await page.waitForURL(/#end$/);
    expect(await isOpen()).toBe(false);
    await page.evaluate("history.back()");
    await expect.poll(isOpen).toBe(true);
  });

  test("comes back with its query and its place, once", async () => {
    await search("queue");
    await page.click(".search-more");
    await page.click(".search-hit >> nth=11");
    await page.waitForURL(/rules/);
    await page.evaluate("history.back()");
    await page.waitForSelector('[id="cf:search-option-11"][aria-selected="true"]');
    expect(await page.inputValue(".search-input")).toBe("queue");
    await page.keyboard.press("Escape");
    await page.reload();
    expect(await isOpen()).toBe(false);
  });

  test("says when nothing is found, and closes on the backdrop", async () => {
    await search("zzzz", "none");
    await page.click(".search-status");
    expect(await isOpen()).toBe(true);
    await page.mouse.click(5, 400);
    expect(await isOpen()).toBe(false);
  });

  test("says that its script did not load, and tries again", async () => {
    const putBack = takeAway("assets/search.js");
    await page.keyboard.press("/");
    await reach("failed");
    expect(await page.textContent(".search-status")).toBe("Search could not load.");
    putBack();
    await page.click(".search-retry");
    expect(await search("needle")).toHaveLength(1);
  });

  test("says that its index did not load, and tries again on Enter", async () => {
    const putBack = takeAway("search");
    await search("queue", "failed");
    putBack();
    await page.keyboard.press("Enter");
    await reach("results");
  });
});
