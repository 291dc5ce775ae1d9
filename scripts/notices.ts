// The licence texts of the third-party code that the bundles hold.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Metafile } from "esbuild";

/** Notices that no installed package carries. */
const KEPT_LICENCES = "vendor/licences";
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const OPENING = "These files include the following third-party code.\n";
const DIVIDER = `\n${"-".repeat(72)}\n\n`;

/** Undefined for a package that has no licence file, and whose notice we keep ourselves. */
function noticeOf(folder: string): string | undefined {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).sort();
  const own = files.find((file) => /^licen[cs]e/i.test(file));
  if (own) {
    const ofOthers = files.filter((file) => /^third.party.notices/i.test(file));
    const texts = [own, ...ofOthers].map((file) => readFileSync(join(folder, file), "utf8").trim());
    return `${name} ${version} (${license})\n\n${texts.join("\n\n")}\n`;
  }
  const kept = `${KEPT_LICENCES}/${basename(name)}.txt`;
  if (existsSync(kept)) return undefined;
  throw new Error(`${name} is bundled, but has no licence file. Put its notice in ${kept}.`);
}

/** One notice for each package that any of `files` lies in. */
function noticesOf(files: readonly string[]): string[] {
  const folders = files.map((file) => PACKAGE_FOLDER.exec(file)?.[0]).filter((folder) => folder !== undefined);
  return [...new Set(folders)]
    .sort()
    .map(noticeOf)
    .filter((notice) => notice !== undefined);
}

/** For the scripts and styles of a built site. */
export function siteNotices(theme: Metafile): string {
  return [OPENING, ...noticesOf(Object.keys(theme.inputs))].join(DIVIDER);
}

/** For all that the package ships. `otherPaths` lie in packages whose code we ship without the bundler seeing it. */
export function packageNotices(bundles: readonly Metafile[], otherPaths: readonly string[]): string {
  const bundled = bundles.flatMap(({ inputs }) => Object.keys(inputs));
  const keptFiles = readdirSync(KEPT_LICENCES).sort();
  const kept = keptFiles.map((file) => readFileSync(join(KEPT_LICENCES, file), "utf8"));
  const text = [OPENING, ...noticesOf([...bundled, ...otherPaths]), ...kept].join(DIVIDER);
  // A copy is committed, and git may change line ends.
  return text.replaceAll("\r\n", "\n");
}
