// The example's site in a browser, from disk and below a sub-path.
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, newPage } from "../support/browser.js";
import { exampleRepo } from "../support/repo.js";
import { hostFiles } from "../support/servers.js";
import { buildSite } from "../support/site.js";

describeInBrowser("the site", () => {
  let built = null;
  beforeAll(() => {
    built = buildSite(exampleRepo().write({ "docs/a/100% café.md": "# Odd name\n決済の再試行を追加する" }));
  });

  test.each([
    ["from disk", () => `${pathToFileURL(built.out)}/`],
    ["below a sub-path", () => hostFiles(built.files, "/team/repo/")],
  ])("pages, search and graph work %s, click after click", async (_, host) => {
    const base = await host();
    const page = await newPage();
    page.setDefaultTimeout(20_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(base) || faults.push(request.url()));
    const arrive = (path) => page.waitForURL((url) => url.href.startsWith(base + encodeURI(path)));
    async function search(query, path) {
      await page.click(".search-button");
      await page.fill(".search-input", query);
      await page
        .locator(`.search-hit[href*="${encodeURI(path)}"]`)
        .first()
        .click();
      await arrive(path);
    }

    await page.goto(`${base}index.html`);
    await search("再試行", "pages/docs/a/100-café.html");
    await search("task_03_retry_backoff", "tasks/task_03_retry_backoff.html");
    await page.getByRole("link", { name: "Back off with jitter, then give up" }).first().click();
    await arrive("pages/docs/decisions/0003-exponential-backoff.html");
    for (const path of ["pages/docs/decisions/0002-fixed-interval.html", "pages/docs/decisions/0001-send-once.html"]) {
      await page.getByRole("link", { name: "Open in the graph" }).click();
      await page.waitForSelector('[data-state="rest"]');
      await page.locator(`.graph-node[href$="${path}"]`).press("Enter");
      await arrive(path);
    }
    expect(faults).toEqual([]);
  });
});
