// The peer: Hugo with a bare template, and Pagefind's native binary.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type PlaneFile, writeFiles } from "./files.js";
import { UsageError } from "./options.js";
import type { Workspace } from "./workspace.js";

export const HUGO = process.env.HUGO || "hugo";

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>{{ .Title }}</title>
<body><main>{{ .Content }}</main></body></html>
`;
const SITE = {
  "hugo.toml": 'baseURL = "/"\ndisableKinds = ["taxonomy", "term", "rss", "sitemap"]\n',
  "layouts/_default/single.html": PAGE,
  "layouts/_default/list.html": PAGE,
};

export function pagefind(): string {
  const isWindows = process.platform === "win32";
  const platform = isWindows ? "windows" : process.platform;
  const suffix = isWindows ? ".exe" : "";
  const binary = `@pagefind/${platform}-${process.arch}/bin/pagefind_extended${suffix}`;
  try {
    return createRequire(import.meta.url).resolve(binary);
  } catch {
    throw new UsageError(`Pagefind is missing (${binary}). Run "npm ci".`);
  }
}

export function hugoVersion(): string {
  const { status, stdout } = spawnSync(HUGO, ["version"], { encoding: "utf8" });
  if (status !== 0)
    throw new UsageError(`Cannot run Hugo as "${HUGO}". Install it and put it on PATH, or set HUGO to its path.`);
  const version = /\d+\.\d+\.\d+/.exec(stdout)?.[0] ?? stdout.trim();
  return `Hugo ${version}`;
}

export function pagefindVersion(): string {
  return spawnSync(pagefind(), ["--version"], { encoding: "utf8" }).stdout.trim().replace(/^p/, "P");
}

/** Hugo skips names that start with a dot, and takes the files beside an index.md for attachments, not pages. */
function contentPath(path: string): string {
  return path.replace(/(^|\/)\./g, "$1dot-").replace(/(^|\/)index\.(md|markdown)$/i, "$1index-page.md");
}

export function writePeerSite({ root, markdown, peer }: Workspace): void {
  const copyOf = (path: string): PlaneFile => [join("content", contentPath(path)), readFileSync(join(root, path))];
  writeFiles(peer, [...Object.entries(SITE), ...markdown.map(copyOf)]);
}
