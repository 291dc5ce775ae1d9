// The site's controls in a browser, from disk.
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { describeInBrowser, isFirefox, newPage } from "../support/browser.js";
import { exampleRepo, repoWith } from "../support/repo.js";
import { buildSite, contract } from "../support/site.js";

const KINDS = [
  "index",
  "library",
  "decisions",
  "tasks",
  "task-table",
  "features",
  "task-graph",
  "findings",
  "traceability",
  "health",
  "graph",
  "features/reliable-delivery",
  "sections/docs",
  "pages/docs/architecture",
  "tasks/task_03_retry_backoff",
];

describeInBrowser("in a browser", () => {
  let built = null;
  let page = null;
  let faults = [];
  const open = (path, site = built) => page.goto(`${pathToFileURL(site.out)}/${path}`);
  const rows = () => page.locator("[data-marks]:visible td:first-child > a").allTextContents();
  const drawn = () => page.locator(".task-box").count();
  const atRest = () => page.waitForSelector('[data-state="rest"]');

  beforeAll(() => {
    built = buildSite(exampleRepo());
  });
  beforeEach(async () => {
    faults = [];
    page = await newPage({ viewport: { width: 1440, height: 800 } });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith("file:") || faults.push(request.url()));
  });
  afterEach(async () => {
    await page.context().close();
    expect(faults).toEqual([]);
  });

  test.each(KINDS)("%s passes axe and does not scroll sideways", async (kind) => {
    await open(`${kind}.html`);
    if (kind.endsWith("graph")) await atRest();
    await page.evaluate(axe.source);
    for (const [width, colorScheme] of [
      [1440, "light"],
      [390, "dark"],
    ]) {
      // Firefox's driver cannot emulate a colour scheme.
      if (!isFirefox) await page.emulateMedia({ colorScheme });
      else if (colorScheme === "dark") await page.click(".theme-button");
      await page.setViewportSize({ width, height: 800 });
      const { violations } = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })");
      expect(violations.map(({ id, nodes }) => `${id} ${nodes[0].target}`)).toEqual([]);
      const overflow = await page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth);
      expect([await page.evaluate("innerWidth"), overflow]).toEqual([width, 0]);
    }
  });

  test("a search result opens what hides its words, and a wide table fits", async () => {
    const hidden = '??? note\n    === "Sea"\n        By ferry\n    === "Air"\n        By zeppelin\n';
    const table = `| a | b | c |\n| - | - | - |\n| \`${"long_".repeat(40)}\` | d | e |`;
    const text = `# Ways\n\n${table}\n\n## Out\n\n${hidden}`;
    await open("index.html", buildSite(repoWith({ "mkdocs.yml": "site_name: Port", "docs/ways.md": text })));
    await page.keyboard.press("/");
    await page.fill(".search-input", "zeppelin");
    await page.click(".search-hit");
    await page.locator(".tab p", { hasText: "By zeppelin" }).waitFor();
    expect(await page.locator(".prose table").evaluate((shown) => shown.scrollWidth - shown.clientWidth)).toBe(0);
  });

  test("tabs follow the keyboard and links, and all are printed", async ({ skip }) => {
    const tabs = '=== "Sea"\n    By ferry\n=== "Air"\n    By plane\n    { #plane }\n';
    const site = buildSite(repoWith({ "mkdocs.yml": "site_name: Port", "docs/ways.md": `# Ways\n\n${tabs}` }));
    const panels = () => page.locator(".tab:visible").allInnerTexts();
    await open("pages/docs/ways.html#plane", site);
    expect(await panels()).toEqual(["By plane"]);
    await page.getByRole("tab", { selected: true }).press("ArrowRight");
    expect(await panels()).toEqual(["By ferry"]);
    expect(await page.locator(":focus").textContent()).toBe("Sea");
    await page.evaluate(axe.source);
    expect((await page.evaluate("axe.run('.prose', { preload: false })")).violations).toEqual([]);
    skip(isFirefox, "Its driver cannot emulate print.");
    await page.emulateMedia({ media: "print" });
    expect(await panels()).toEqual(["Sea\n\nBy ferry", "Air\n\nBy plane"]);
  });

  test("without script, pages show their content and no dead control", async ({ skip }) => {
    skip(isFirefox, "Its driver cannot turn script off.");
    await page.context().close();
    page = await newPage({ javaScriptEnabled: false });
    for (const kind of KINDS) {
      await open(`${kind}.html`);
      expect(await page.locator("button:visible, select:visible, input:visible").count(), kind).toBe(0);
    }
    await open("library.html");
    expect(await rows()).toHaveLength(23);
    await open("task-graph.html");
    await page.click("summary");
    expect(await page.innerText("dl")).toContain("Depends on: Honour Retry-After");
  });

  test("filters combine, live in the address and can be cleared", async () => {
    await open("library.html?type=decision");
    expect(await rows()).toHaveLength(3);
    await page.selectOption("[name=status]", "superseded");
    await page.fill("[name=q]", "MINUTE");
    await page.reload();
    expect(await rows()).toEqual(["Retry every minute"]);
    expect(await page.textContent("output")).toBe("1 of 23 documents");
    await page.click("[type=reset]");
    expect([(await rows()).length, new URL(page.url()).search]).toEqual([23, ""]);
    await open("library.html?owner=nobody");
    expect(await rows()).toEqual([]);
    await open("task-table.html?stage=review");
    expect(await rows()).toEqual(["Report queue metrics"]);
  });

  test("the theme switch is remembered, and applied before the body is read", async () => {
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    await open("index.html");
    const light = await background();
    await page.click(".theme-button");
    const dark = await background();
    expect(dark).not.toBe(light);
    await page.addInitScript(() => {
      new MutationObserver(() => {
        if (document.body) window.firstTheme ??= document.documentElement.dataset.theme ?? "none";
      }).observe(document, { childList: true, subtree: true });
    });
    await open("pages/docs/architecture.html");
    expect([await background(), await page.evaluate("firstTheme")]).toEqual([dark, "dark"]);
  });

  test("the document graph filters, finds and zooms", async () => {
    await open("graph.html");
    await atRest();
    const nodes = () => page.locator(".graph-node").count();
    expect(await nodes()).toBe(23);
    await page.uncheck('.graph-filter input[value="decision"]');
    expect(await nodes()).toBe(20);
    await page.fill(".graph-finder input", "glossary");
    await page.keyboard.press("Enter");
    expect(await page.textContent(".graph-status")).toContain("Near Glossary");
    const before = await page.getAttribute(".graph-canvas", "viewBox");
    await page.click('[aria-label="Zoom in"]');
    expect(await page.getAttribute(".graph-canvas", "viewBox")).not.toBe(before);
  });

  test("the task graph is layered, and filters by state and feature", async () => {
    await open("task-graph.html");
    await atRest();
    const left = async (id) => (await page.locator(`.task-box[href*="${id}"]`).boundingBox()).x;
    expect(await left("task_01")).toBeLessThan(await left("task_03"));
    expect(await left("task_03")).toBeLessThan(await left("task_07"));
    await page.uncheck('[value="archive"]');
    expect(await drawn()).toBe(6);
    await page.selectOption("select", "Reliable delivery");
    expect(await drawn()).toBe(3);
    await page.goBack();
    await expect.poll(drawn).toBe(6);
    await page.click('.task-box[href*="task_04"]');
    await page.waitForURL(/task_04_dead_letters\.html$/);
  });

  test("a chain of 502 tasks starts with a bounded part", async () => {
    const chain = Array.from({ length: 502 }, (_, at) => [
      `.ai/tasks/queue/t${at}/task.yaml`,
      contract(`t${at}`, at ? `depends_on: t${at - 1}` : ""),
    ]);
    await open("task-graph.html?focus=t250", buildSite(repoWith(Object.fromEntries(chain))));
    await atRest();
    expect(await page.textContent(".graph-status")).toContain("60 of 502 tasks");
    await page.getByRole("button", { name: "Show more" }).click();
    await page.getByRole("button", { name: "Show more" }).click();
    expect(await drawn()).toBe(502);
  });

  test("a document has following contents, previews, zoom and copy", async () => {
    await open("pages/docs/architecture.html");
    await page.evaluate("document.getElementById('modules').scrollIntoView()");
    await expect.poll(() => page.textContent(".contents [aria-current]")).toBe("Modules");

    const link = page.locator(".prose a[data-preview]").first();
    await link.hover();
    expect(await page.textContent(".preview strong")).toBe((await link.getAttribute("data-preview")).split("\n")[0]);
    await page.keyboard.press("Escape");
    expect(await page.locator(".preview").count()).toBe(0);

    for (const zoomable of ["img", ".diagram"]) {
      await page.locator(`.with-button > ${zoomable} + button`).first().press("Enter");
      await page.waitForSelector(".zoom-stage > .graph-movable");
      await page.keyboard.press("Escape");
      await page.waitForSelector(".zoom-stage", { state: "detached" });
    }

    await open("pages/docs/guides/getting-started.html");
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.getByRole("button", { name: "Copy" }).first().press("Enter");
    await page.getByRole("button", { name: "Copied" }).waitFor();
    expect(await page.evaluate("navigator.clipboard.readText()")).toBe((await page.textContent("pre")).trimEnd());
  });
});
