// The frame of a page as a reader meets it: on a phone, by keyboard and on paper.
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, isFirefox, newPage } from "../support/browser.js";
import { exampleRepo } from "../support/repo.js";
import { buildSite } from "../support/site.js";

const times = (amount, make) => Array.from({ length: amount }, (_, at) => make(at));
const row = (cells) => `| ${cells.join(" | ")} |`;
const fenced = (code) => `\`\`\`sh\n${code}\n\`\`\``;

function table(columns) {
  const cells = times(columns, (at) => (at % 2 ? "narrow" : `\`${"berth_".repeat(12)}\``));
  return [times(columns, (at) => `H${at}`), times(columns, () => "-"), cells].map(row).join("\n");
}

const WIDE = [
  fenced("moor"),
  fenced("moor --berth north --rope long"),
  fenced(`moor ${"--rope long ".repeat(30)}\ncast off`),
  `<pre>${"rope ".repeat(60)}</pre>`,
  ...[2, 4, 7, 11, 20].map(table),
  "<details><summary>Hold</summary>\n\n<details><summary>Crate</summary>\n\nNutmeg\n\n</details></details>",
].join("\n\n");

const release = (at) => `## Release ${at}\n\n### Added\n\n### Changed\n\n### Mended\n\n`;

const LONG_FOLDER = `docs/${"harbour".repeat(8)}`;
const FILES = {
  [`${LONG_FOLDER}/tides.md`]: "# Tides",
  "docs/wide.md": `# Wide\n\n## Ropes\n\n${times(40, () => "[Log](log.md)").join(" ")}\n\n## Cargo\n\n${WIDE}`,
  "docs/log.md": `# Log${" of the ropes".repeat(9)}\n\n${times(250, release).join("")}`,
  "docs/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="24"/>',
};
const TITLE = "Harbour Pilots Operations Handbook";
const PAPER = { width: 688, height: 1000 };

/** Runs in the page. The text in `selector` that is hidden, or lies outside the window or a box that cuts it off. */
function lostText(selector) {
  const range = document.createRange();
  function isWhole(text) {
    range.selectNode(text);
    const { left, right } = range.getBoundingClientRect();
    for (let box = text.parentElement; box; box = box.parentElement) {
      const cuts = box === document.body || getComputedStyle(box).overflowX !== "visible";
      const edges = box.getBoundingClientRect();
      if (cuts && (left < edges.left - 1 || right > edges.right + 1)) return false;
    }
    return text.parentElement.checkVisibility();
  }
  const boxes = [...document.querySelectorAll(`:is(${selector}), :is(${selector}) *`)];
  const texts = boxes.flatMap((box) => [...box.childNodes]).filter((node) => node.data?.trim());
  return texts.filter((text) => !isWhole(text)).map(({ data }) => data.slice(0, 30));
}

describeInBrowser("the frame", () => {
  let page = null;
  let plain = null;
  let repo = null;
  let built = null;
  const resize = (width) => page.setViewportSize({ width, height: 800 });
  const open = (path, tab = page) => tab.goto(`${pathToFileURL(built.out)}/${path}.html`);
  const focusIsIn = (tab, selector) => tab.evaluate((within) => !!document.activeElement.closest(within), selector);

  beforeAll(async () => {
    repo = exampleRepo().write(FILES);
    built = buildSite(repo, "--set", `docs.title=${TITLE}`, "--set", "docs.logo=docs/logo.svg");
    page = await newPage();
    if (!isFirefox) plain = await newPage({ javaScriptEnabled: false });
  });

  /** Only `docs serve` has the seventh tab. */
  async function openWithAllTabs(path) {
    await open(path);
    await page.evaluate(`document.querySelector(".tabs").insertAdjacentHTML("beforeend", '<a href="#">Usage</a>')`);
    expect(await page.locator(".tabs a").count()).toBe(7);
  }

  test("shows all seven tabs on a phone", async () => {
    for (const path of ["tasks", "pages/docs/wide"]) {
      await openWithAllTabs(path);
      for (const width of [320, 360, 375]) {
        await resize(width);
        expect(await page.evaluate(lostText, ".tabs"), `${path} at ${width}`).toEqual([]);
      }
    }
  });

  test("breaks a folder's name that is wider than a phone", async () => {
    await resize(320);
    await open(`pages/${LONG_FOLDER}/tides`);
    expect(await page.evaluate(lostText, ".crumbs, .sidebar")).toEqual([]);
  });

  test("shows the whole title at every width, with a logo and without", async () => {
    await openWithAllTabs("tasks");
    for (const logo of ["with a logo", "without"]) {
      for (const width of [1280, 1024, 870, 600, 320]) {
        await resize(width);
        expect(await page.evaluate(lostText, ".brand, .tabs"), `${logo} at ${width}`).toEqual([]);
      }
      await page.evaluate('document.querySelector(".brand img").style.content = "normal"');
    }
  });

  test("Copy covers no code, and a short line leaves no gap for it", async () => {
    await open("pages/docs/wide");
    for (const width of [320, 1280]) {
      await resize(width);
      const blocks = await page.$$eval(".prose pre", (all) =>
        all.map((pre) => {
          const button = pre.nextElementSibling.getBoundingClientRect();
          const range = document.createRange();
          range.selectNodeContents(pre);
          const beside = [...range.getClientRects()].filter(({ top }) => top < button.bottom);
          return { isBeside: beside.length > 0, isCovered: beside.some(({ right }) => right > button.left) };
        }),
      );
      expect(blocks.map(({ isCovered }) => isCovered)).toEqual([false, false, false, false]);
      expect(blocks[0].isBeside).toBe(true);
    }
  });

  test("the content, the sidebar and the contents are each at most four Tabs away", async () => {
    for (const tab of [page, plain].filter(Boolean)) {
      for (const [width, places] of [
        [1280, ["main", ".sidebar", ".contents"]],
        [375, ["main", ".sidebar"]],
      ]) {
        await tab.setViewportSize({ width, height: 800 });
        for (const [index, place] of places.entries()) {
          await open("pages/docs/wide", tab);
          for (let presses = 0; presses <= index; presses++) await tab.keyboard.press("Tab");
          expect(await tab.textContent(":focus")).toMatch(/^Skip to/);
          for (const key of ["Enter", "Tab"]) await tab.keyboard.press(key);
          expect(await focusIsIn(tab, place), `${place} at ${width}`).toBe(true);
        }
      }
    }
  });

  test("Tab goes on from the masthead to what the eye meets next", async () => {
    await open("pages/docs/wide");
    for (const [width, place] of [
      [1280, ".sidebar"],
      [375, "main"],
    ]) {
      await resize(width);
      async function entersPlace() {
        await page.press(".theme-button", "Tab");
        return focusIsIn(page, place);
      }
      await expect.poll(entersPlace).toBe(true);
    }
  });

  test("going to the masthead or the sidebar does not move the page", async () => {
    await resize(1280);
    await open("pages/docs/wide");
    await page.evaluate("scrollTo(0, 400)");
    await page.press(".brand", "Tab");
    expect(await page.evaluate("scrollY")).toBe(400);
    // Firefox puts even a sticky target at the very top of the window, and so moves the page by a few lines.
    if (isFirefox) return;
    await page.getByText("Skip to sections").press("Enter");
    expect(await page.evaluate("scrollY")).toBeCloseTo(400, -1);
  });

  test("a thousand headings are all listed, folded around the one being read, and can be filtered", async () => {
    const shown = (within) =>
      page.$$eval(`${within} a`, (all) => all.filter((link) => link.checkVisibility()).map(({ text }) => text));
    await resize(1280);
    await open("pages/docs/log");
    expect(await page.locator(".contents a", { hasNotText: "Connections" }).count()).toBe(1000);

    await page.evaluate('document.getElementById("release-200").scrollIntoView()');
    const around = async () => (await shown(".contents")).slice(200, 205);
    await expect.poll(around).toEqual(["Release 200", "Added", "Changed", "Mended", "Release 201"]);

    await page.fill(".contents input", "MEND 249");
    expect(await shown(".contents")).toEqual(["Release 249", "Mended"]);
    expect(await page.textContent(".contents output")).toMatch(/^1 of 1,00\d headings$/);
    await page.keyboard.press("Enter");
    await expect.poll(() => page.evaluate("location.hash")).toBe("#mended-249");

    await resize(375);
    await page.click(".contents-folded > summary");
    expect((await page.locator(".contents-folded").boundingBox()).height).toBeLessThan(800);
    await page.fill(".contents-folded input", "248");
    expect(await shown(".contents-folded")).toEqual(["Release 248"]);

    // axe is slow on a thousand lines.
    await page.evaluate('for (const many of document.querySelectorAll("li[hidden], .prose, .contents")) many.remove()');
    await page.evaluate(axe.source);
    expect((await page.evaluate("axe.run('.contents-folded', { preload: false })")).violations).toEqual([]);
  });

  test("script opens what is folded for printing, and folds it again", async () => {
    const opened = () => page.locator(".prose details[open]").count();
    await open("pages/docs/wide");
    await page.evaluate('dispatchEvent(new Event("beforeprint"))');
    expect(await opened()).toBe(2);
    await page.evaluate('dispatchEvent(new Event("afterprint"))');
    expect(await opened()).toBe(0);
  });

  // Firefox's driver cannot emulate print.
  test.skipIf(isFirefox)("paper loses nothing of a page, a report or a blueprint, without script", async () => {
    await plain.setViewportSize(PAPER);
    await plain.emulateMedia({ media: "print" });
    await open("pages/docs/wide", plain);
    expect(await plain.evaluate(lostText, ".prose, .graph-local")).toEqual([]);

    repo.write({ "plan.spec.md": `---\ntitle: Plan\n---\n\n# Overview\n\n${WIDE}` });
    repo.ai("blueprint", "build", "plan.spec.md", "--out", "plan.html");
    await plain.goto(pathToFileURL(repo.path("plan.html")).href);
    expect(await plain.evaluate(lostText, ".prose")).toEqual([]);

    await plain.setContent(repo.docs("export", "task_03_retry_backoff", "--out", "-").stdout);
    expect(await plain.locator(".extras:not([open])").count()).toBeGreaterThan(0);
    expect(await plain.evaluate(lostText, ".extras, .output, .passes")).toEqual([]);
  });
});
