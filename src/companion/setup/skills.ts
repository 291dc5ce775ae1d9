// Skills and packs, copied into the plane from a folder or a git repository.
import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { Step } from "../../adapters/reconcile.js";
import { Failure } from "../../model/failure.js";
import type { Wanted } from "../../model/manifest.js";
import { childPath, INSTALLED_MANIFEST, type RepoPath, SKILLS_FOLDER } from "../../model/paths.js";
import { suggest } from "../../model/wording.js";
import { contentHashes } from "../../parse/source.js";
import { listFolder, readRegularFile, realPath } from "../../repo/files.js";
import { changeWithGit, git } from "../../repo/git.js";
import { readIgnores } from "../../repo/ignored.js";
import { listFilesBelow } from "../../repo/task-folders.js";
import { type Plan, planFiles, readManifest } from "./writer.js";

const SHELVES = ["", "skills", "packs", SKILLS_FOLDER, ".agents/skills", ".claude/skills"];
const CONTENT = ["SKILL.md", "rules", "workflows", "skills"];
const commandFor = (name: string): string => `ai skills add ${name}`;
const isRemote = (from: string): boolean => /^[a-z][a-z+]+:\/\/|^[\w.-]+@[\w.-]+:/i.test(from);

export interface Library {
  readonly root: string;
  /** Each skill's folder. */
  readonly skills: ReadonlyMap<string, string>;
  /** A git repository's address, without credentials, and its commit. */
  readonly origin?: string;
}

function shelve(root: string, ownName: string): Map<string, string> {
  const holdsContent = (folder: string): boolean => CONTENT.some((name) => realPath(root, childPath(folder, name)));
  const found = SHELVES.flatMap((shelf) =>
    listFolder(join(root, shelf)).flatMap((entry) =>
      entry.isDirectory() && /^\w[\w.-]*$/.test(entry.name) && holdsContent(childPath(shelf, entry.name))
        ? [[entry.name, childPath(shelf, entry.name)] as const]
        : [],
    ),
  );
  return new Map<string, string>([
    ...(realPath(root, "SKILL.md") ? [[ownName, ""] as const] : []),
    ...found.toReversed(),
  ]);
}

/** `from` is a folder, or a git URL that may end in `#branch` or `#tag`. Nothing in it is run. */
export async function withLibrary<Value>(
  directory: string,
  from: string,
  use: (library: Library) => Value,
): Promise<Value> {
  if (!isRemote(from)) {
    if (!statSync(resolve(directory, from), { throwIfNoEntry: false })?.isDirectory())
      throw new Failure("usage", `There is no folder ${from}.`, "Name a folder or a git URL with --from.");
    const root = realpathSync.native(resolve(directory, from));
    return use({ root, skills: shelve(root, basename(root)) });
  }
  const [url = "", ref] = from.replace(/^git\+/, "").split("#");
  const shown = url.replace(/(?<=^https?:\/\/)[^/]*@/i, "");
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), "casefile-")));
  try {
    await changeWithGit(root, [
      "clone",
      "--quiet",
      "--depth=1",
      "--config=core.autocrlf=false",
      ...(ref ? [`--branch=${ref}`] : []),
      "--",
      url,
      ".",
    ]);
    const commit = `${await git(root, ["rev-parse", "HEAD"])}`.trim();
    return use({ root, skills: shelve(root, basename(url, ".git")), origin: `${shown}#${commit}` });
  } finally {
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Adding one again brings it up to date, but for the files that have been edited here. */
export function planAdding(root: string, library: Library, name: string): Plan {
  const folder = library.skills.get(name);
  if (folder === undefined) {
    const names = [...library.skills.keys()];
    throw new Failure(
      "usage",
      `There is no skill "${name}" there.`,
      suggest(name, names, `It has: ${names.join(", ") || "none"}.`),
    );
  }
  const { isIgnored } = readIgnores(library.root, folder);
  const wanted = new Map<RepoPath, Wanted>();
  const leftOut: Step[] = [];
  for (const file of listFilesBelow(library.root, folder).filter(
    (path) => !/(?:^|\/)(?:\.git(?:\/|$)|\.DS_Store$)|\\/i.test(path),
  )) {
    const source = childPath(folder, file);
    // A link could lead to any file of this machine.
    const content = readRegularFile(library.root, source);
    if (!content) continue;
    if (isIgnored(source)) {
      leftOut.push({ path: source, action: "spare", why: "it is not copied, since git ignores it" });
      continue;
    }
    const executable = (statSync(join(library.root, source)).mode & 0o100) !== 0;
    wanted.set(childPath(SKILLS_FOLDER, `${name}/${file}`), { source, content, executable });
  }
  const plan = planFiles(root, INSTALLED_MANIFEST, commandFor(name), wanted);
  const steps = plan.steps.map((step) => ({ ...step, entry: step.entry && { ...step.entry, from: library.origin } }));
  return { ...plan, steps: [...steps, ...leftOut] };
}

export function planRemoving(root: string, name: string): Plan {
  const plan = planFiles(root, INSTALLED_MANIFEST, commandFor(name), new Map());
  if (plan.steps.length > 0) return plan;
  if (name && existsSync(join(root, SKILLS_FOLDER, name)))
    throw new Failure(
      "refused",
      `"${name}" was not added by \`ai skills add\`, so its files may be the only copy.`,
      `Delete ${SKILLS_FOLDER}/${name} yourself.`,
    );
  throw new Failure("usage", `There is no skill "${name}".`, "`ai skills list` names them.");
}

export function listSkills(root: string) {
  const entries = readManifest(root, INSTALLED_MANIFEST);
  return listFolder(join(root, SKILLS_FOLDER))
    .flatMap((entry) => (entry.isDirectory() ? entry.name : []))
    .sort()
    .map((name) => {
      const own = entries.filter(({ command }) => command === commandFor(name));
      const edited = own.filter(
        ({ path, sha256 }) => !contentHashes(readRegularFile(root, path) ?? Buffer.of(0)).includes(sha256),
      );
      return { name, added: own.length > 0, from: own[0]?.from, edited: edited.map(({ path }) => path) };
    });
}
