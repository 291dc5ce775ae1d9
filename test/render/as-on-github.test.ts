// Pictures and tables that are written for GitHub, measured in a browser.
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { describeInBrowser, isFirefox, launchBrowser } from "../support/browser.js";
import { repoWith } from "../support/repo.js";
import { buildSite, contract } from "../support/site.js";

/** Each picture is told from the others by its own width. */
const WIDTHS = { day: 301, night: 302, plain: 303, narrow: 304, wide: 900 };
const svg = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="40"/>`;

const THEMED = `
![](/day.svg#gh-light-mode-only) ![](/night.svg#gh-dark-mode-only)

[![](/day.svg)](#gh-light-mode-only) [![](/night.svg#gh-dark-mode-only)](https://a.example)

<picture>
  <source media="(prefers-color-scheme: dark)" srcset="/night.svg">
  <img src="/day.svg" alt="">
</picture>

<picture>
  <source media="(prefers-color-scheme: dark) and (max-width: 100px)" srcset="/narrow.svg">
  <source media="(prefers-color-scheme:dark)" srcset="/night.svg">
  <source media="(prefers-color-scheme: light), (prefers-color-scheme: no-preference)" srcset="/day.svg">
  <img src="/plain.svg" alt="">
</picture>
`;
const all = (name) => Array(4).fill(name);

const LAYOUT = `<div align="center"><img src="day.svg"><h1>Layout</h1><sub>Motto</sub></div>

## :warning: Ice

<p id="pair"><img src="wide.svg" width="45%"> <img src="wide.svg" width="45%"></p>

<table id="columns" width="100%">
<colgroup><col width="25%"><col width="75%"></colgroup>
<tr><td>a</td><td>b</td></tr>
</table>

<table id="centred" align="center">
<tr valign="bottom"><td width="200">a<br>b<br>c</td><td><b>low</b></td><td valign="middle"><i>mid</i></td></tr>
</table>

<table id="spans"><tr><td rowspan="2">a</td><td><b>b</b></td></tr><tr><td><i>c</i></td></tr></table>

<table id="crowded"><tr><td><img src="day.svg" width="40"></td><td>${"Many words. ".repeat(400)}</td></tr></table>

<ol start="998"><li>a</li></ol>

<p id="tall"><img src="day.svg" height="20"></p>

<kbd><img src="day.svg"></kbd>

<details id="folded"><summary><h3>More</h3></summary>a</details>
`;

test("a wiki link and a required section may name a heading by its emoji's name", () => {
  const repo = repoWith({
    "casefile.yaml": 'docs:\n  sections:\n    plan: [":warning: Ice"]\n',
    "plan.md": "---\ntype: plan\n---\n# Plan\n\n## :warning: Ice\n\n[[#:warning: Ice]]",
  });
  expect(repo.lint()).toEqual([]);
});

describeInBrowser("as on GitHub", () => {
  let browser = null;
  let page = null;
  let repo = null;
  let built = null;
  const address = (name) => `${pathToFileURL(built.out)}/pages/${name}.html`;
  const box = (selector) => page.locator(selector).first().boundingBox();

  async function shownPictures(on = page) {
    const widths = await on.locator(".prose img:visible").evaluateAll((found) => found.map((one) => one.naturalWidth));
    return widths.map((width) => Object.keys(WIDTHS).find((name) => WIDTHS[name] === width));
  }

  beforeAll(async () => {
    repo = repoWith({
      ...Object.fromEntries(Object.entries(WIDTHS).map(([name, width]) => [`${name}.svg`, svg(width)])),
      "themed.md": `# Themed\n${THEMED}`,
      "lost.md":
        '<picture><source media="(prefers-color-scheme: dark) and (width > 1px)" srcset="a.png"><img src="b.png">',
      "layout.md": LAYOUT,
      ".ai/tasks/active/task_01_ice/task.yaml": contract("task_01_ice"),
      ".ai/tasks/active/task_01_ice/brief.md": `Mind the :warning: ice.\n${THEMED}`,
    }).commit();
    built = buildSite(repo);
    browser = await launchBrowser();
    page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  });
  afterAll(() => browser?.close());

  test("a scheme's mark is no broken link, and each missing picture is reported once", () => {
    const broken = repo.lint().filter(({ code }) => code.endsWith("-broken"));
    expect(broken.map(({ file }) => file)).toEqual(["lost.md", "lost.md"]);
  });

  test("pictures follow the theme button, and leave no link or button behind", async () => {
    await page.goto(address("themed"));
    expect(await shownPictures()).toEqual(all("day"));
    const drawn = (found) => found.filter((one) => one.checkVisibility()).map((one) => one.localName);
    expect(await page.locator(".prose :is(a, button)").evaluateAll(drawn)).toEqual(["button", "a"]);
    await page.click(".theme-button");
    expect(await shownPictures()).toEqual(all("night"));
    await page.click(".theme-button");
  });

  test.skipIf(isFirefox)("they are light on paper (Firefox cannot emulate print)", async () => {
    await page.goto(address("themed"));
    await page.click(".theme-button");
    await page.emulateMedia({ media: "print" });
    expect(await shownPictures()).toEqual(all("day"));
    await page.emulateMedia({ media: "screen" });
    await page.click(".theme-button");
  });

  test.skipIf(isFirefox)("without script they follow the system (Firefox cannot emulate it)", async () => {
    const report = repo.path("report.html");
    expect(repo.docs("export", "task_01_ice", "--out", report).status).toBe(0);
    const plain = await browser.newPage({ javaScriptEnabled: false });
    for (const url of [address("themed"), pathToFileURL(report).href]) {
      await plain.emulateMedia({ media: "screen", colorScheme: "dark" });
      await plain.goto(url);
      await plain.locator("details").evaluateAll((found) => found.map((one) => one.setAttribute("open", "")));
      expect(await shownPictures(plain)).toEqual(all("night"));
      await plain.emulateMedia({ media: "print" });
      expect(await shownPictures(plain)).toEqual(all("day"));
    }
    expect(await plain.textContent("main")).toContain("Mind the ⚠️ ice.");
  });

  describe("layout", () => {
    beforeAll(() => page.goto(address("layout")));

    test("a heading has its emoji, at GitHub's anchor", async () => {
      expect(await page.textContent("#warning-ice")).toBe("⚠️ Ice");
    });

    test("two pictures of 45% stand side by side, each with its zoom button", async () => {
      const left = await box("#pair img");
      const right = await box("#pair img >> nth=1");
      expect(right.y).toBe(left.y);
      expect(left.width / (await box("#pair")).width).toBeCloseTo(0.45);
      const button = await box("#pair button");
      expect(left.x + left.width - (button.x + button.width)).toBeCloseTo(6, -1);
    });

    test("a table has the width of its columns, and its place", async () => {
      const prose = await box(".prose");
      expect((await box("#columns td")).width / prose.width).toBeCloseTo(0.25, 1);
      const centred = await box("#centred");
      expect(centred.width).toBeLessThan(prose.width / 1.5);
      expect(centred.x + centred.width / 2).toBeCloseTo(prose.x + prose.width / 2, 0);
    });

    test("cells have their width and alignment", async () => {
      const cell = await box("#centred td");
      const middle = await box("#centred i");
      expect(cell.width).toBeGreaterThanOrEqual(200);
      expect(middle.y - cell.y).toBeGreaterThan(cell.height / 4);
      expect((await box("#centred b")).y).toBeGreaterThan(middle.y);
      expect((await box("#spans i")).x).toBeCloseTo((await box("#spans b")).x, 0);
    });

    test("a logo keeps its size beside a cell of many words", async () => {
      expect((await box("#crowded img")).width).toBe(40);
    });

    test("a logo stays above the words that followed the title", async () => {
      const logo = await box(".prose img");
      expect((await box(".prose sub")).y).toBeGreaterThanOrEqual(logo.y + logo.height);
    });

    test("a long number has room, and a key's frame goes around its picture", async () => {
      expect((await box(".prose li")).x - (await box(".prose")).x).toBeGreaterThan(40);
      expect((await box(".prose kbd")).height).toBeGreaterThan((await box("kbd img")).height);
    });

    test("a picture has the height that its author gave", async () => {
      expect((await box("#tall img")).height).toBe(20);
    });

    test("a heading stays on its summary's line", async () => {
      expect((await box("#folded summary")).height).toBeLessThan(40);
    });
  });
});
