// What cannot be timed as a command: a reload in `docs serve`, and the site in a browser.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, type Page } from "playwright-core";
import { findChromium } from "../scripts/browsers.js";
import type { Timing } from "./case.js";
import { launcher } from "./commands.js";
import type { Workspace } from "./workspace.js";

async function inBrowser(work: (page: Page, loaded: () => number) => Promise<Timing>): Promise<Timing> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("There is no Chromium on PATH, and CHROME_PATH is unset.");
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    let bytes = 0;
    page.on("request", (request) => {
      if (request.url().startsWith("file:")) bytes += statSync(fileURLToPath(request.url())).size;
    });
    return await work(page, () => bytes);
  } finally {
    await browser.close();
  }
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function editedPage({ root, edited }: Workspace): string {
  const stem = relative(root, edited).replace(/^\.|\.\w+$/g, "");
  return `pages/${stem}.html`;
}

const onDisk = (space: Workspace, path = editedPage(space)): string => pathToFileURL(`${space.site}/${path}`).href;

/** Playwright's own waiting backs off, which would be counted. */
async function shows(page: Page, selector: string): Promise<void> {
  const deadline = performance.now() + 30_000;
  const matches = page.locator(selector);
  // Counting fails while the page reloads.
  while ((await matches.count().catch(() => 0)) === 0) {
    if (performance.now() > deadline) throw new Error(`The page never showed ${selector}.`);
    await sleep(5);
  }
}

export const pageLoad = (space: Workspace): Promise<Timing> =>
  inBrowser(async (page, loaded) => {
    const milliseconds = await timed(() => page.goto(onDisk(space)));
    return { milliseconds, bytes: loaded() };
  });

/** From the query being typed, a quarter of a second after the box opens, to its first hit. */
export const firstSearch = (space: Workspace): Promise<Timing> =>
  inBrowser(async (page, loaded) => {
    await page.goto(onDisk(space));
    const before = loaded();
    const title = await page.title();
    const query = title.split(" ").slice(0, 2).join(" ");
    await page.keyboard.press("/");
    await shows(page, ".search-input");
    await sleep(250);
    const milliseconds = await timed(() => page.keyboard.insertText(query).then(() => shows(page, ".search-hit")));
    return { milliseconds, bytes: loaded() - before };
  });

/** The mean time of a frame while the graph is dragged. */
export const graphDrag = (space: Workspace): Promise<Timing> =>
  inBrowser(async (page) => {
    const frames = 20;
    await page.goto(onDisk(space, "graph.html"));
    const box = await page.locator("main :is(canvas, svg)").first().boundingBox();
    await sleep(500);
    const left = (box?.x ?? 0) + 20;
    const top = (box?.y ?? 0) + 20;
    await page.mouse.move(left, top);
    await page.mouse.down();
    const total = await timed(() => page.mouse.move(left + 200, top + 100, { steps: frames }));
    return { milliseconds: total / frames };
  });

/** From saving a file to the open page showing it, for the third edit in a row. */
export const serveReload = (space: Workspace): Promise<Timing> =>
  inBrowser(async (page) => {
    const server = spawn(process.execPath, [launcher("docs"), "serve", "-C", space.root], {
      env: space.env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    try {
      const [output] = await once(server.stdout, "data");
      const address = /http:\S+/.exec(String(output))?.[0];
      await page.goto(`${address}${editedPage(space)}`);
      let milliseconds = 0;
      for (let edit = 0; edit < 3; edit++) {
        await sleep(400);
        const mark = `edit-${Date.now()}`;
        milliseconds = await timed(() => {
          appendFileSync(space.edited, `\n## ${mark}\n`);
          return shows(page, `#${mark}`);
        });
      }
      return { milliseconds };
    } finally {
      server.kill();
    }
  });
