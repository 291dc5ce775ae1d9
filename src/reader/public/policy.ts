// Which files a public build may publish.
import type { Document } from "../../model/document.js";
import { isPage, isYaml, type RepoPath } from "../../model/paths.js";
import { remember } from "../../model/plain-data.js";
import { isMapping } from "../../model/schemas/fields.js";
import type { ReadListed } from "../../model/source.js";
import { locateTaskFile } from "../../model/task-folder.js";
import { splitFrontmatter } from "../../parse/frontmatter.js";
import { decode } from "../../parse/source.js";
import { parseYaml } from "../../parse/yaml.js";
import { realPath } from "../../repo/files.js";
import { anyPathTest, pathTest, tidyPattern } from "../../validate/path-patterns.js";
import type { Loaded } from "../load.js";
import { isExcluded } from "./excluded.js";

const NO = /^(?:false|no|off|0)$/i;

/** What each of these fields must be, if it is there, for a pattern to publish its page. A mistake keeps it private. */
const CONSENTING = new Map([
  ["visibility", /^public$/i],
  ["draft", NO],
  ["unlisted", NO],
  ["private", NO],
  ["published", /^(?:true|yes|on|1)$/i],
]);

/** Broken frontmatter publishes nothing: what could be read of it may not be what was meant. */
const saysPublic = ({ visibility, intact, isDraft }: Document): boolean =>
  intact && visibility === "public" && !isDraft;

function consents(path: RepoPath, read: ReadListed): boolean {
  const bytes = read(path);
  const source = bytes && decode({ path, bytes });
  if (!source || source.diagnostics.length > 0) return false;
  const yaml = isYaml(path) ? parseYaml(source.text) : splitFrontmatter(source.text).yaml;
  if (yaml?.error) return false;
  const fields = isMapping(yaml?.value) ? Object.entries(yaml.value) : [];
  return fields.every(([name, value]) => CONSENTING.get(name.toLowerCase())?.test(String(value).trim()) ?? true);
}

export type PathTest = (path: RepoPath) => boolean;

interface Policy {
  readonly isPublic: PathTest;
  /**
   * Whether a pattern publishes it. `visibility: public` alone publishes a page's own words, and not its source or what
   * a generator or a workflow says of it.
   */
  readonly isNamed: PathTest;
}

interface WholePolicy extends Policy {
  /** Whether a pattern would publish it, if its generator did. A public page may still include it, as it does there. */
  readonly isCovered: PathTest;
  /** Whether a pattern would publish it, if its frontmatter did not object. */
  readonly isMatched: PathTest;
}

export interface Published extends Policy {
  /** The names by which `[[name]]` can reach a public document. */
  readonly names: ReadonlySet<string | undefined>;
  /** The build names the files that fail one of these. */
  mayInclude(path: RepoPath, asCode: boolean): boolean;
  mayLink(path: RepoPath): boolean;
}

/** A pattern that starts with `!` holds back what it matches, wherever it stands in the list. */
function patternTest(patterns: readonly string[]): PathTest {
  const holdsBack = (pattern: string): boolean => pattern.startsWith("!");
  const isWanted = anyPathTest(patterns.filter((pattern) => !holdsBack(pattern)));
  const isHeldBack = anyPathTest(patterns.filter(holdsBack).map((pattern) => pattern.slice(1)));
  return (path) => isWanted(path) && !isHeldBack(path);
}

/** Such a pattern is likely a slip, which for one with `!` publishes what was to be held back. */
export function unmatchedPatterns({ config, files }: Loaded): string[] {
  return config.docs.public.filter((pattern) => !files.some(pathTest(pattern.replace(/^!/, ""))));
}

export function publicPolicy({ root, roots, config, model, readListed }: Loaded): WholePolicy {
  const matches = patternTest(config.docs.public);
  // A page such as SUMMARY.md names every page of its root, also the private ones.
  const summaries = new Set(roots.flatMap(({ sources }) => sources.filter(isPage)));

  const isWanted: PathTest = (path) => matches(path) && !locateTaskFile(path) && !summaries.has(path);

  const isCovered: PathTest = remember((written) => {
    const path = written as RepoPath;
    if (!isWanted(path)) return false;
    // A symbolic link publishes no more than the file that it leads to.
    const real = realPath(root, path);
    if (real !== path) return real !== undefined && isCovered(real);
    return model.byPath.has(path) || isPage(path) ? consents(path, readListed) : true;
  });

  const spelledOut = new Set(config.docs.public.map(tidyPattern));
  const isMatched: PathTest = (path) => isWanted(path) && (spelledOut.has(path) || !isExcluded(roots, path));
  const isNamed: PathTest = (path) => isCovered(path) && isMatched(path);

  function isPublic(path: RepoPath): boolean {
    const entry = model.byPath.get(path);
    return (entry?.kind === "document" && saysPublic(entry)) || isNamed(path);
  }
  return { isPublic, isNamed, isCovered, isMatched };
}
