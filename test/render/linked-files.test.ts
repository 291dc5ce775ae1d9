// The files that pages link to: which are in the site, where each link leads, and what a dead one says.
import { readFileSync, symlinkSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/model/limits.js";
import { parseConfig } from "../../src/parse/config.js";
import { parseDocument } from "../../src/parse/document.js";
import { assemble } from "../../src/reader/load.js";
import { planSite } from "../../src/reader/site/plan.js";
import { proseHtml } from "../../src/render/prose.js";
import { openPage } from "../../src/render/site/page.js";
import { sheetSurface } from "../../src/report/draw/shell.js";
import { repoWith } from "../support/repo.js";
import { buildSite, deadLinks } from "../support/site.js";
import { readerOf } from "../validate/in-memory.js";

const FORGE = "https://forge.example/r/";
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`;
const FILES = {
  "Tide table.PDF": "%PDF-1.4",
  "demo.mp4": "film",
  "bell.mp3": "sound",
  "rates.csv": "a,b",
  "kit.html.tar.gz": "packed",
  "map.svg": "<svg><script>run()</script></svg>",
  LICENSE: "Free",
  "mock.html": "<script>run()</script>",
  "feed.xml": "<feed/>",
  "page.fig": "\ufeff\n<script>run()</script>",
  "big.mp4": POINTER,
  "big.png": POINTER,
  "db_password.txt": "swordfish\n",
  "keys.csv": `id\nAKIA${"B".repeat(16)}\n`,
  "src/pier.rb": "",
  "guides/tides.md": "# Tides",
  "odd.md": '---\nid: odd\ntitle: "a\\0b"\n---\n',
};

/** The paragraph that `markdown` becomes in a.md, and the site's copies. */
async function siteWith(markdown, sourceUrl = undefined) {
  const texts = { ...FILES, "a.md": markdown };
  const files = Object.keys(texts).sort();
  const readListed = readerOf(texts);
  const sampleListed = (real) => texts[real] && { real, size: texts[real].length, start: readListed(real) };
  const pages = files.filter((path) => path.endsWith(".md"));
  const parsed = await Promise.all(
    pages.map((path) => parseDocument({ path, text: texts[path], diagnostics: [] }, true)),
  );
  const state = { root: ".", config: parseConfig([]), roots: [], files, submodules: [], readListed };
  const { model } = assemble(state, parsed, sourceUrl);
  const { site, files: built } = planSite({ model, readListed, sampleListed, pageIndexes: new Map() });
  const { prose } = model.byPath.get("a.md");
  const htmlOn = (surface) => proseHtml(prose, surface).replace(/<\/?p>/g, "");
  return {
    html: htmlOn(openPage(site, site.router.entry("a.md"))),
    inReport: htmlOn(sheetSurface(model.targets, new Map())),
    copies: built.map(({ path }) => path).filter((path) => /^(?:files|pictures|drawings)\//.test(path)),
  };
}

test.each([
  ["Tide%20table.PDF#page=3&zoom=50", "files/Tide-table.pdf", "#page=3&amp;zoom=50"],
  ["rates.csv", "files/rates.csv", ""],
  ["kit.html.tar.gz", "files/kit-html.tar.gz", ""],
  ["demo.mp4#t=10", "files/demo.mp4", "#t=10"],
  ["map.svg", "drawings/map.html", ""],
])("a link to %s leads to %s, with a forge or without", async (url, path, fragment) => {
  for (const forge of [undefined, FORGE])
    expect(await siteWith(`[x](${url})`, forge)).toMatchObject({
      html: `<a href="../${path}${fragment}">x</a>`,
      copies: [path],
    });
});

test.each([
  ["src/pier.rb", "not included"],
  ["src", "not included"],
  ["mock.html", "not included"],
  ["feed.xml", "not included"],
  ["page.fig", "holds HTML or XML"],
  ["big.mp4", "not fetched from Git LFS"],
  ["db_password.txt", "may hold a secret"],
  ["keys.csv", "may hold a secret"],
])("%s is never copied: its link leads to the forge, or says that it is %s", async (path, reason) => {
  expect(await siteWith(`[x](${path})`, FORGE)).toMatchObject({ html: `<a href="${FORGE}${path}">x</a>`, copies: [] });
  const { html, copies } = await siteWith(`[x](${path})`);
  expect(copies).toEqual([]);
  expect(html).toContain(`>x</a> <small class="link-note">(${reason}: ${path})</small>`);
});

test("plain text is copied only where there is no forge", async () => {
  expect((await siteWith("[x](LICENSE)")).copies).toEqual(["files/LICENSE.txt"]);
  expect((await siteWith("[x](LICENSE)", FORGE)).copies).toEqual([]);
});

test("a link to a folder of documents leads to its section", async () => {
  expect((await siteWith("[x](guides/)", FORGE)).html).toBe('<a href="../sections/guides.html">x</a>');
});

test("each dead link has its own note, which does not repeat the link's words", async () => {
  const { html } = await siteWith("[a](gone.md) [b](rates.csv) [`src/pier.rb`](src/pier.rb) [c](<$&b.md>)");
  expect(html.replace(/<[^>]*>/g, "")).toBe(
    "a (not found: gone.md) b src/pier.rb (not included) c (not found: $&amp;b.md)",
  );
});

test.each([
  [
    "![Demo](demo.mp4#t=2)",
    '<video controls preload="metadata" src="../files/demo.mp4#t=2" aria-label="Demo"></video>',
  ],
  ["![](bell.mp3)", '<audio controls preload="metadata" src="../files/bell.mp3"></audio>'],
  ["![](https://a.example/b.WEBM?c)", '<video controls preload="metadata" src="https://a.example/b.WEBM?c"></video>'],
  ["![Rates](rates.csv)", '<a href="../files/rates.csv">Rates</a>'],
  ["![](https://a.example/b.png#only-dark)", '<span class="only-dark"><img src="https://a.example/b.png#only-dark"'],
  ["![](https://a.example/b.png#gh-light-mode-only)", '<span class="only-light"><img'],
  ["![Demo](gone.mp4)", "Missing video: Demo"],
  ["![Pier](big.png)", "Picture not shown: Pier (not fetched from Git LFS)"],
])("%s is drawn as %s, and a report loads nothing for it", async (markdown, expected) => {
  const { html, inReport } = await siteWith(markdown);
  expect(html).toContain(expected);
  expect(inReport).not.toMatch(/ (?:src|href)=/);
});

test("a bracketed word that names no page is shown as typed", async () => {
  expect((await siteWith("[[harbourmaster]]")).html).toBe("<a>[[harbourmaster]]</a>");
});

test("a control character in a title takes no link's note", async () => {
  const { html } = await siteWith("[[odd]] [a](gone.md) End");
  expect(html).toMatch(/a<\/a> <small class="link-note">\(not found: gone.md\)<\/small> End$/);
});

test("an SVG that is only shown has no page", async () => {
  expect((await siteWith("![Map](map.svg)")).copies).toEqual([]);
});

test("a build copies files from the disk, follows a change deep within one, and leaves out what it must", () => {
  const film = Buffer.alloc(2_500_000, "film");
  const repo = repoWith({
    "package.json": "{}",
    "src/pier.js": "",
    "a.md": "![](demo.mp4) [a](huge.zip) [b](ignored.pdf) [c](alias.pdf) [d](env.pdf) [e](src)",
    "demo.mp4": film,
    "huge.zip": "",
    "ignored.pdf": "classified",
    ".env": "classified",
    ".gitignore": "ignored.pdf",
  });
  truncateSync(repo.path("huge.zip"), LIMITS.copiedFileBytes + 1);
  symlinkSync("ignored.pdf", repo.path("alias.pdf"));
  symlinkSync(".env", repo.path("env.pdf"));
  const built = buildSite(repo);
  expect(Object.keys(built.files).filter((path) => path.startsWith("files/"))).toEqual(["files/demo.mp4"]);
  expect(built.files["pages/a.html"]).toContain("(larger than 100 MB: huge.zip)");
  expect(built.files["pages/a.html"]).toContain('<a href="../folders/src.html">e</a>');
  expect(deadLinks(built)).toEqual([]);

  film.write("edit", film.length - 4);
  repo.write({ "demo.mp4": film });
  repo.docs("build", "--out", built.site.root);
  expect(readFileSync(built.site.path("files/demo.mp4")).equals(film)).toBe(true);
});
