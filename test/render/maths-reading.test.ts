// What a formula means can be seen, in the site, a blueprint and a report, and no formula widens a phone's page.
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, isFirefox, newPage } from "../support/browser.js";
import { exampleRepo, type Repo, repoWith } from "../support/repo.js";
import { buildSite } from "../support/site.js";

const MARKS = [
  "overline",
  "underline",
  "cancel",
  "bcancel",
  "xcancel",
  "sout",
  "fbox",
  "phase",
  "longdiv",
  "textcircled",
];
const SUM = Array.from({ length: 30 }, (_, at) => `a_{${at}}`).join("+");
/** With no letters to see, all that a formula draws is its mark. */
const marked = (name) =>
  name === "fbox" || name === "textcircled" ? `$\\${name}{\\phantom{3}}$` : `$\\${name}{\\phantom{33}}$`;
const MATHS = [
  MARKS.map(marked).join(" and "),
  `Long $${SUM}$, unbroken $\\frac{${SUM}}{2}$ and spaced $a\\hspace{19em}b\\hspace{19em}c$.`,
  `$$${SUM}$$`,
  "Coloured $\\color{black}{p}$ and $\\colorbox{yellow}{q}$.",
].join("\n\n");

/** In the page. Whether each box of the picture holds more than one colour. */
async function inkedBoxes({ picture, boxes }) {
  const bytes = Uint8Array.from(atob(picture), (character) => character.charCodeAt(0));
  const bitmap = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  pen.drawImage(bitmap, 0, 0);
  return boxes.map(
    ({ x, y, width, height }) =>
      new Set(new Uint32Array(pen.getImageData(x + 1, y - 6, width - 2, height + 12).data.buffer)).size > 1,
  );
}

describeInBrowser("on a phone", () => {
  const files = {};
  let page: Page;
  let repo: Repo;

  beforeAll(async () => {
    repo = exampleRepo();
    const brief = ".ai/tasks/active/task_05_retry_after/brief.md";
    repo.write({
      [brief]: `${repo.read(brief)}\n${MATHS}\n`,
      "plan.md": `---\ntitle: Plan\n---\n## Overview\n${MATHS}`,
    });
    repo.docs("export", "task_05_retry_after", "--out", "report.html");
    repo.ai("blueprint", "build", "plan.md", "--out", "plan.html");
    const { site } = buildSite(repoWith({ "README.md": `# Maths\n${MATHS}` }));
    Object.assign(files, {
      site: site.path("index.html"),
      report: repo.path("report.html"),
      blueprint: repo.path("plan.html"),
    });
    page = await newPage({ viewport: { width: 375, height: 700 } });
  });

  test.each(["site", "report", "blueprint"])(
    "the %s draws each mark, and is no wider than the screen",
    async (name) => {
      await page.goto(pathToFileURL(files[name]).href);
      const boxes = await page.$$eval(
        "math",
        (all, count) => {
          for (const folded of document.querySelectorAll("details")) folded.open = true;
          all[0].parentElement.style.cssText = "line-height: 3; word-spacing: 0.5em";
          all[0].scrollIntoView({ block: "center", behavior: "instant" });
          return all.slice(0, count).map((maths) => maths.getBoundingClientRect().toJSON());
        },
        MARKS.length,
      );
      const inked = await page.evaluate(inkedBoxes, { boxes, picture: (await page.screenshot()).toString("base64") });
      expect.soft(MARKS.filter((_, at) => !inked[at])).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
    },
  );

  test("the text goes on where a wrapped formula ends", async () => {
    await page.goto(pathToFileURL(files.site).href);
    const { start, end, comma } = await page.$eval(".prose p:nth-of-type(2)", (paragraph) => {
      const after = [...paragraph.childNodes].find((node) => node.data?.startsWith(", unbroken"));
      const range = new Range();
      range.setStart(after, 0);
      range.setEnd(after, 1);
      const boxOf = (thing) => thing.getBoundingClientRect().toJSON();
      const last = [...after.previousSibling.querySelectorAll("msub")].at(-1);
      return { start: boxOf(paragraph.querySelector("msub")), end: boxOf(last), comma: boxOf(range) };
    });
    expect(end.top).toBeGreaterThan(start.bottom);
    expect(Math.abs(comma.left - end.right)).toBeLessThan(6);
    expect(Math.abs(comma.bottom - end.bottom)).toBeLessThan(10);
  });

  test.skipIf(isFirefox)("on paper each formula is whole (Firefox's driver cannot emulate print)", async () => {
    await page.goto(pathToFileURL(files.site).href);
    await page.emulateMedia({ media: "print" });
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    await page.emulateMedia({ media: "screen" });
    expect(width).toBeLessThanOrEqual(375);
  });

  test("in the dark, black letters turn light, and those in a pale box stay dark", async () => {
    await page.goto(pathToFileURL(files.site).href);
    await page.click(".theme-button");
    const colours = await page.$$eval("p:last-of-type math :is(mi, mtext)", (all) =>
      all.slice(-2).map((letter) => getComputedStyle(letter).color),
    );
    expect(colours).toEqual(["rgb(255, 255, 255)", "rgb(0, 0, 0)"]);
  });

  test("a page without maths has no styles for it, and none has Temml's font, which is not free", () => {
    repo.write({ "plain.md": "---\ntitle: Plain\n---\n## Overview\nWords." });
    expect(repo.ai("blueprint", "build", "plain.md", "--out", "-").stdout).toMatch(/^(?!.*tml-).*Words/s);
    expect(repo.read("report.html")).not.toContain("woff");
  });
});
