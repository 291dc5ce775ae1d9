// Exporting a report, and opening it.
import axe from "axe-core";
import { expect } from "vitest";
import { newPage } from "../support/browser.js";
import { textOf } from "../support/site.js";

export const FORMATS = ["html", "md", "json"];
export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 844 };

export function exported(repo, ...args) {
  const { status, stdout, stderr } = repo.docs("export", ...args, "--out", "-");
  expect(status, stderr).toBe(0);
  return stdout;
}

export const factsOf = (repo, ...args) => JSON.parse(exported(repo, ...args, "--format", "json"));
export const rulingOf = (html) => textOf(/<div class="ruling">.*?<\/div>/s.exec(html)[0]);
/** The text above the first diff. */
export const firstScreenOf = (html) => textOf(html.slice(0, html.search(/<h2 id="[\w-]*(?:change|rest)"/)));

/** The markup of one changed file. */
export const fileOf = (html, path) =>
  html.match(/<details class="file.*?<\/details>/gs).find((file) => file.includes(`<code class="path">${path}</code>`));

export const linesIn = (html, element) =>
  (html.match(new RegExp(`<${element} .*?</${element}>`, "gs")) ?? []).map((line) => textOf(line).trim());

export const reportPage = (options = {}) => newPage({ viewport: DESKTOP, ...options });

export async function violations(page) {
  await page.evaluate(axe.source);
  return page.evaluate("axe.run().then(({ violations }) => violations.map(({ id, nodes }) => [id, nodes[0].html]))");
}

export async function expectVerdictOnFirstScreen(page, html) {
  await page.setContent(html);
  for (const viewport of [DESKTOP, PHONE]) {
    await page.setViewportSize(viewport);
    for (const selector of [".ruling h2", ".reasons > li"]) {
      const { x, y, width, height } = await page.locator(selector).first().boundingBox();
      expect(y + height, selector).toBeLessThanOrEqual(viewport.height);
      expect(x + width, selector).toBeLessThanOrEqual(viewport.width);
    }
  }
}
