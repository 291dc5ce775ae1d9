// Every diagram can be read: in both schemes, zoomed, in a blueprint and on paper.
import { pathToFileURL } from "node:url";
import { createMermaid } from "mermaid";
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, isFirefox, newPage } from "../support/browser.js";
import { type Repo, repoWith } from "../support/repo.js";
import { buildSite } from "../support/site.js";
import { AUTHORS_COLOURS, EVERY_TYPE } from "./diagram-samples.js";
import { faintLabels, findLabels } from "./label-contrast.js";

const WIDE = `flowchart LR\n${[..."ABCDEFGHIJKL"].join(" --> ")}`;
const SAMPLES = { ...EVERY_TYPE, ...AUTHORS_COLOURS, wide: WIDE };
const fences = (diagrams) => diagrams.map((diagram) => `\`\`\`mermaid\n${diagram}\n\`\`\`\n`).join("\n");

test("there is a sample of each type of diagram that Mermaid has", async () => {
  const mermaid = createMermaid();
  const sampled = Object.values(EVERY_TYPE).map((source) => mermaid.detectType(source));
  const known = mermaid.getRegisteredDiagramsMetadata().map(({ id }) => id);
  // These two stand for a source that is not valid.
  expect(known.filter((type) => !sampled.includes(type))).toEqual(["error", "---"]);
});

describeInBrowser("in a browser", () => {
  let page: Page;
  let repo: Repo;
  const sample = (name) => page.locator(`[data-sample="${name}"]`);
  const switchScheme = () => page.evaluate(() => document.querySelector(".theme-button").click());

  beforeAll(async () => {
    repo = repoWith({ "README.md": `# Diagrams\n${fences(Object.values(SAMPLES))}` });
    const { site } = buildSite(repo);
    page = await newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(pathToFileURL(site.path("index.html")).href);
    const named = await page.$$eval(
      ".diagram",
      (figures, names) => figures.map((figure, at) => figure.setAttribute("data-sample", names[at])),
      Object.keys(SAMPLES),
    );
    expect(named).toHaveLength(Object.keys(SAMPLES).length);
  });

  test("no label is smaller than 10 pixels, and a Gantt chart fits with none below 12", async () => {
    expect((await findLabels(page)).filter(({ size }) => size < 9.9).map(({ name }) => name)).toEqual([]);
    const gantt = await findLabels(page, '[data-sample="gantt"]');
    expect(Math.min(...gantt.map(({ size }) => size))).toBeGreaterThan(11.9);
    expect(await sample("gantt").evaluate((figure) => figure.scrollWidth - figure.clientWidth)).toBe(0);
    const dates = await sample("gantt")
      .locator(".tick text")
      .evaluateAll((all) => all.map((date) => date.getBoundingClientRect().toJSON()));
    expect(dates.length).toBeGreaterThan(3);
    expect(dates.filter((date, at) => date.left < dates[at - 1]?.right)).toEqual([]);
  });

  test.skipIf(isFirefox)("on paper a wide diagram is whole (Firefox's driver cannot emulate print)", async () => {
    await page.emulateMedia({ media: "print" });
    const cutOff = await page.$$eval(".diagram", (all) =>
      all.filter((figure) => figure.scrollWidth > figure.clientWidth).map(({ dataset }) => dataset.sample),
    );
    await page.emulateMedia({ media: "screen" });
    expect(cutOff).toEqual([]);
  });

  test("each label stands out from what is behind it, in the scheme that the button chooses", async () => {
    // Side by side and small, all diagrams fit in one picture.
    const packed = await page.addStyleTag({
      content: `.prose { position: absolute; inset: 0 auto auto 0; z-index: 99; display: flex; flex-wrap: wrap; align-items: start; width: 2600px; max-width: none !important }
        .prose > * { margin: 0 !important; max-width: none !important } .block-button, .masthead, .sidebar, .contents { visibility: hidden }
        .diagram > svg { width: var(--least-width, var(--width)); max-width: none !important }`,
    });
    const fills = () =>
      sample("fills")
        .locator(".node > rect")
        .evaluateAll((all) => all.map((shape) => getComputedStyle(shape).fill));
    const actor = () =>
      sample("sequence")
        .locator("rect.actor")
        .first()
        .evaluate((shape) => getComputedStyle(shape).fill);
    const light = { faint: await faintLabels(page), fills: await fills(), actor: await actor() };
    await switchScheme();
    const dark = { faint: await faintLabels(page), fills: await fills(), actor: await actor() };
    await packed.evaluate((style) => style.remove());
    expect({ light: light.faint, dark: dark.faint }).toEqual({ light: [], dark: [] });
    // Mermaid's colours follow the scheme, and the author's stay.
    expect(dark.actor).not.toBe(light.actor);
    expect(dark.fills).toEqual(light.fills);
    expect(dark.fills[0]).toBe("rgb(255, 255, 221)");
  });

  test.each(["fills", "forestTheme"])("so it does in the dark, zoomed view of %s", async (name) => {
    await page.locator(`[data-sample="${name}"] + button`).dispatchEvent("click");
    await page.locator(".zoom-stage > svg").waitFor();
    const faint = await faintLabels(page, ".zoom-stage", { fullPage: false });
    await page.keyboard.press("Escape");
    expect(faint).toEqual([]);
  });

  test("and in a dark blueprint, which has the styles of a report", async () => {
    const diagrams = fences([EVERY_TYPE.er, AUTHORS_COLOURS.bands]);
    repo.write({ ".ai/config.yaml": "", "plan.md": `---\ntitle: Plan\n---\n## Architecture Diagrams\n${diagrams}` });
    const built = repo.ai("blueprint", "build", "plan.md", "--out", "plan.html");
    expect(built.status, built.output).toBe(0);
    await page.goto(pathToFileURL(repo.path("plan.html")).href);
    await page.evaluate(() => document.documentElement.setAttribute("data-theme", "dark"));
    expect(await faintLabels(page)).toEqual([]);
  });
});
