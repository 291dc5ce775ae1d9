// Picks, without parsing any, the few documents that may speak of some files. A plane has thousands.
import { posix } from "node:path";
import { type DocsRoot, rootOf } from "../../model/docs-root.js";
import { baseName, PLANE, type RepoPath } from "../../model/paths.js";
import { groupBy, unique } from "../../model/plain-data.js";
import { APPLIES_TO_KEYS } from "../../parse/guidance.js";
import { type Project, readText } from "../../project/project.js";
import { readRegularFile } from "../../repo/files.js";
import { type FoundLine, grepDocuments } from "../../repo/grep.js";
import { isIgnoredWhole, listDocuments } from "../../repo/listing.js";
import { relativeLink } from "../../validate/link-paths.js";
import { fixedStartOf } from "../../validate/path-patterns.js";

export interface Candidates {
  readonly mayLink: ReadonlySet<RepoPath>;
  readonly mayApply: readonly RepoPath[];
}

/** With more files, git is asked for their endings alone. */
const MOST_NAMES = 3;
const KEY_LINE = new RegExp(`(?:^|[{,])\\s*["']?(?:${APPLIES_TO_KEYS.join("|")})["']?\\s*[:=]`);

/** The end of a path that every link spells alike. Any other character may be escaped, as a space is. */
const plainEnd = (path: string): string => /[\w./-]*$/.exec(path)?.[0] ?? "";

function wordsFor(names: readonly string[]): string[] {
  if (names.length <= MOST_NAMES) return [...names];
  return unique(names.map((name) => posix.extname(name) || name));
}

/** Git does not look into a plane that it ignores as a whole, as one that wraps someone else's repository. */
async function linesOfIgnoredPlane(project: Project): Promise<FoundLine[]> {
  const documents = await listDocuments(project);
  const linesOf = (path: RepoPath): string[] => readText(project.folder, path)?.text.split("\n") ?? [];
  const inPlane = documents.filter((path) => path.startsWith(`${PLANE}/`));
  return inPlane.flatMap((path) => linesOf(path).map((line) => ({ path, line })));
}

/** Whether a word of the frontmatter could be a pattern for one of the files. Reading it as YAML takes far longer. */
function mayName(root: string, path: RepoPath, files: readonly RepoPath[]): boolean {
  const text = readRegularFile(root, path)?.toString() ?? "";
  const frontmatter = /^\s*(---|\+\+\+).*?\n\1/s.exec(text)?.[0] ?? "";
  const words = frontmatter.split(/[\s"',=[\]]+/);
  const mayBePattern = (word: string): boolean =>
    /[/\\{]/.test(word) || files.some((file) => file.startsWith(`${word}/`));
  const starts = words.filter(mayBePattern).map(fixedStartOf);
  return files.some((file) => frontmatter.includes(baseName(file)) || starts.some((start) => file.startsWith(start)));
}

/** `tree` has the files that git lists. */
export async function findCandidates(
  project: Project,
  files: readonly RepoPath[],
  tree: readonly RepoPath[],
  roots: readonly DocsRoot[],
): Promise<Candidates> {
  const byName = groupBy(files, (file) => plainEnd(baseName(file)));
  const names = [...byName.keys()];
  const tracked = await grepDocuments(project.folder, [...wordsFor(names), ...APPLIES_TO_KEYS]);
  const isPlaneIgnored = project.hasPlane && isIgnoredWhole(PLANE, tree);
  const lines = isPlaneIgnored ? [...tracked, ...(await linesOfIgnoredPlane(project))] : tracked;

  // However a link starts, it ends with the way down from the folder that the two files share.
  function mayLinkTo({ path, line }: FoundLine, name: string): boolean {
    if (!line.includes(name)) return false;
    // In a docs root it may start anywhere, such as at a static folder.
    if (rootOf(roots, path)) return true;
    const wayDown = (file: RepoPath): string => relativeLink(path, file).replace(/^(?:\.\.\/)+/, "");
    return byName.get(name)?.some((file) => line.includes(plainEnd(wayDown(file)))) ?? false;
  }
  const mayLink = new Set<RepoPath>();
  const withKey = new Set<RepoPath>();
  for (const found of lines) {
    const { path, line } = found;
    if (KEY_LINE.test(line)) withKey.add(path);
    if (!mayLink.has(path) && names.some((name) => mayLinkTo(found, name))) mayLink.add(path);
  }
  return { mayLink, mayApply: [...withKey].filter((path) => mayName(project.folder, path, files)) };
}
