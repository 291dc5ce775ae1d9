// A site for Hugo, with a bare template and a page for each Markdown file of any corpus.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { parse, stringify } from "yaml";
import { attempt } from "../src/model/attempt.js";
import { type PlaneFile, writeFiles } from "./files.js";
import type { Workspace } from "./workspace.js";

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>{{ .Title }}</title>
<body><main>{{ .Content }}</main></body></html>
`;
const SITE = {
  "hugo.toml": 'baseURL = "/"\ndisableKinds = ["taxonomy", "term", "rss", "sitemap"]\n',
  "layouts/_default/single.html": PAGE,
  "layouts/_default/list.html": PAGE,
};
const FRONTMATTER = /^\ufeff?---[ \t]*\r?\n(.*?\n)??---[ \t]*(?:\r?\n|$)/s;
const SHORTCODE_START = /\{\{(?=[<%])/g;
const FENCE_WITH_OPTIONS = /^([-+*>\d.) \t]*(?:`{3,}|~{3,})[^`{\n]*)\{[^`\n]*$/gm;

export const hugoOutput = ({ peer }: Workspace): string => join(peer, "public");

/** Hugo skips or merges files by their names: `.draft.md`, `index.md`, `a.en.md`, and `A.md` beside `a.md`. */
function contentPath(path: string, at: number): string {
  const folder = posix.parse(path).dir.replace(/[^a-z0-9/]/gi, "-");
  return `content/${folder}/page-${at}.md`;
}

/**
 * Hugo parses the same fields, but one level down, where `draft`, `url` or a bad `date` cannot drop a page.
 * A page with none gets an empty block, or Hugo would take a first `-`, `+` or `{` for the start of one.
 */
function frontmatterFor(written: string | undefined): string {
  if (!written) return "---\n---\n";
  const source = attempt(() => parse(written, { merge: true, logLevel: "error" })) ?? written;
  const fields = { title: String(source.title ?? ""), params: { source } };
  return `---\n${stringify(fields, { lineWidth: 0 })}---\n`;
}

/** Hugo stops at a shortcode that it does not know, even in code, and at a fence's options such as `{1,3}`. */
function hugoPage(markdown: string): string {
  const [block = "", written] = FRONTMATTER.exec(markdown) ?? [];
  const body = markdown.slice(block.length);
  return frontmatterFor(written) + body.replace(SHORTCODE_START, "{ {").replace(FENCE_WITH_OPTIONS, "$1");
}

export function writeHugoSite({ root, markdown, peer }: Workspace): void {
  const pageOf = (path: string, at: number): PlaneFile => [
    contentPath(path, at),
    hugoPage(readFileSync(join(root, path), "utf8")),
  ];
  writeFiles(peer, [...Object.entries(SITE), ...markdown.map(pageOf)]);
}

export function checkHugoPages(space: Workspace): void {
  const written = readdirSync(hugoOutput(space), { recursive: true, encoding: "utf8" });
  const pages = written.filter((path) => /page-\d+[\\/]index\.html$/.test(path)).length;
  if (pages < space.markdown.length) throw new Error(`Hugo wrote ${pages} pages for ${space.markdown.length} files.`);
}
