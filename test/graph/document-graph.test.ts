// The interactive graph in Chromium, opened from disk.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { dataScript } from "../../src/model/data-script.js";
import { describeInBrowser, newPage } from "../support/browser.js";
import { sampleGraph } from "./sample-graph.js";

describeInBrowser("the document graph", () => {
  let folder = "";
  let page = null;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "casefile-graph-"));
    const entryPoints = ["theme/scripts/graph/document-graph.ts"];
    await build({ entryPoints, bundle: true, globalName: "graph", outfile: join(folder, "graph.js") });
    const styles = ["tokens", "graph", "graph-marks", "graph-legend"]
      .map((name) => readFileSync(`theme/styles/${name}.css`, "utf8"))
      .join("");
    writeFileSync(
      join(folder, "graph.html"),
      `<!doctype html><html lang="en"><meta charset="utf-8"><title>Graph</title><style>${styles}</style>
      <main><h1>Graph</h1><div id="box"></div></main><script src="graph.js"></script>
      <script>const casefileData = (_, data) => graph.mountDocumentGraph(box, data, (url) => "#" + url)</script>
      <script src="data.js"></script>`,
    );
    page = await newPage();
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  async function open(graph, query = "") {
    writeFileSync(join(folder, "data.js"), dataScript("data.js", graph));
    await page.goto(pathToFileURL(join(folder, "graph.html")).href + query);
    await page.waitForSelector('[data-state="rest"]');
    await page.evaluate(axe.source);
  }
  const violations = () =>
    page.evaluate("axe.run({ preload: false }).then(({ violations }) => violations.map(({ id }) => id))");
  const status = () => page.textContent(".graph-status");

  test("a large graph opens by cluster and by finding, with a way back", async () => {
    await open(sampleGraph(1000, 5000));
    expect(await status()).toContain("1,000 documents in 6 clusters");
    expect(await violations()).toEqual([]);
    let depth = 0;
    for (; (await page.locator(".graph-node").count()) === 0; depth++) await page.click(".graph-cluster");
    for (; depth > 0; depth--) await page.click(".graph-back");
    expect(await status()).toContain("Whole graph");
    await page.fill(".graph-finder input", "doc-0");
    expect(await violations()).toEqual([]);
    await page.keyboard.press("Enter");
    await page.click(".graph-more");
    expect(await status()).toContain("Near Retry policy 0");
    await page.goBack();
    await expect.poll(status).toContain("60 documents");
    await page.goBack();
    await expect.poll(status).toContain("Whole graph");
  });

  test("a small graph pans, zooms, filters, lights up and opens pages", async () => {
    const graph = sampleGraph(20, 26);
    graph.nodes[4].title = "<img src=x>";
    await open(graph, "?focus=docs/page%204.html");
    expect(await status()).toContain("Near <img src=x>");
    expect(await page.locator("img").count()).toBe(0);
    await page.click(".graph-back");
    const viewBox = () => page.getAttribute(".graph-canvas", "viewBox");
    const fitted = await viewBox();
    const drag = async () => {
      await page.mouse.down();
      await page.mouse.move(300, 300, { steps: 3 });
      await page.mouse.up();
    };
    const pinch = async () => {
      const session = await page.context().newCDPSession(page);
      for (const [type, ...columns] of [["touchStart", 500, 540], ["touchMove", 400, 640], ["touchEnd"]]) {
        await session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: columns.map((x, id) => ({ x, y: 300, id })),
        });
      }
    };
    for (const move of [drag, () => page.mouse.wheel(0, -200), () => page.press(".graph-canvas", "+"), pinch]) {
      await page.hover(".graph-node");
      await move();
      await expect.poll(viewBox).not.toBe(fitted);
      await page.click("text=Fit");
      expect(await viewBox()).toBe(fitted);
    }
    expect(page.url()).not.toContain("#");
    await page.uncheck('.graph-filter [value="rule"]');
    expect(await page.locator(".graph-node").count()).toBe(16);
    await page.uncheck('.graph-filter [value="links_to"]');
    expect(await page.locator(".graph-canvas .graph-inferred").count()).toBe(0);
    await page.press(".graph-canvas", "Tab");
    await page.keyboard.press("ArrowRight");
    expect(await page.locator(".graph-lit").count()).toBeGreaterThan(1);
    expect(await violations()).toEqual([]);
    await page.keyboard.press("Enter");
    await page.waitForURL(/#docs\/page%20\d+\.html$/);
  });
});
