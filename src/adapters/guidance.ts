// Finds what the team has written for its agents: in the plane, in its skills, and in the packs of its extensions.
import { statSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../model/failure.js";
import {
  baseName,
  childPath,
  INSTRUCTIONS_FILE,
  isMarkdown,
  isReadme,
  PLANE,
  type RepoPath,
  resolvePath,
  SKILLS_FOLDER,
} from "../model/paths.js";
import type { Extension } from "../parse/extension.js";
import { followedAmong, type Guidance, parseGuidance } from "../parse/guidance.js";
import { decode } from "../parse/source.js";
import { listFolder, readRegularFile, readSource, realPath } from "../repo/files.js";
import { listFilesBelow } from "../repo/task-folders.js";
import type { Accepts } from "./enabled-extensions.js";
import type { Named, Skill, Sources } from "./sources.js";

/** The folders of what the team knows. The instructions point to them, and copy nothing from them. */
export const NOTE_FOLDERS = [`${PLANE}/memory`, `${PLANE}/project`];

const OWNER_MAY_RUN = 0o100;

export const isExecutable = (root: string, path: string): boolean =>
  (statSync(join(root, path)).mode & OWNER_MAY_RUN) !== 0;

function filesIn(root: string, folder: string): { name: string; path: RepoPath }[] {
  const names = realPath(root, folder) === folder ? listFilesBelow(root, folder) : [];
  return names
    .map((name) => ({ name, path: childPath(folder, name) }))
    .filter(({ name }) => !/(?:^|\/)\.(?:git\/|DS_Store)/.test(name));
}

/** A rule whose frontmatter is broken would apply to the wrong files, so it stops the command. */
function readGuidance(root: string, path: RepoPath): Guidance | undefined {
  const file = readSource(root, path);
  if (!file) return undefined;
  const source = decode(file);
  const guidance = parseGuidance(source);
  const fault = source.diagnostics[0] ?? guidance.yaml?.error;
  if (fault) throw new Failure("refused", `${path}:${fault.line} cannot be read: ${fault.message}`, fault.fix);
  return guidance;
}

function subfolders(root: string, folder: string): RepoPath[] {
  const entries = listFolder(join(root, folder)).filter((entry) => entry.isDirectory());
  return entries.map(({ name }) => childPath(folder, name)).sort();
}

/** A skill may keep reading matter of its own in a folder called rules, so there a file must declare its type. */
function isGuidanceFile(root: string, home: string, path: RepoPath): boolean {
  if (!isMarkdown(path) || isReadme(path)) return false;
  if (!realPath(root, `${home}/SKILL.md`)) return true;
  const text = readRegularFile(root, path)?.toString() ?? "";
  return /^type *[:=] *["']?(?:rule|workflow|agent|command)["']?\s*$/im.test(text);
}

/** The name of the extension or pack that a file is in. It is empty for the plane's own files. */
function packName(extensions: readonly Extension[], home: string, path: RepoPath): string {
  const extension = extensions.find(({ folder }) => folder && path.startsWith(`${folder}/`));
  if (extension) return extension.id;
  return home === PLANE ? "" : baseName(home);
}

function readSkill(root: string, folder: RepoPath, accepts: Accepts): Skill | undefined {
  const all = filesIn(root, folder);
  const main = all.find(({ name }) => name === "SKILL.md");
  if (!main || !accepts(main.path)) return undefined;
  const files = [];
  for (const { name, path } of all) {
    if (path === main.path || !accepts(path)) continue;
    const bytes = readRegularFile(root, path);
    if (bytes) files.push({ name, path, bytes, executable: isExecutable(root, path) });
  }
  const guidance = readGuidance(root, main.path);
  return guidance?.isFollowed ? { ...guidance, name: baseName(folder), files } : undefined;
}

/** `accepts` is asked only about a file that would otherwise be used. */
export function guidanceReader(root: string, extensions: readonly Extension[], accepts: Accepts) {
  const packs = extensions.flatMap(({ folder, pack }) => {
    if (!folder || !pack) return [];
    return resolvePath(folder, pack) ?? [];
  });
  const homes = [PLANE, ...subfolders(root, SKILLS_FOLDER), ...packs];

  /** What is in force in the folders called `kind`, such as "rules". */
  function below(kind: string): Named[] {
    const found: Named[] = [];
    for (const home of homes) {
      for (const { name, path } of filesIn(root, `${home}/${kind}`)) {
        if (!isGuidanceFile(root, home, path) || !accepts(path)) continue;
        const guidance = readGuidance(root, path);
        if (!guidance) continue;
        // A pack's own name goes before each of its files', so that two packs can both have `style.md`.
        const stem = name.replace(/\.\w+$/, "");
        found.push({ ...guidance, name: `${packName(extensions, home, path)} ${stem}` });
      }
    }
    return followedAmong(found);
  }

  function skills(): Skill[] {
    const folders = homes.flatMap((home) => subfolders(root, `${home}/skills`));
    return folders.flatMap((folder) => readSkill(root, folder, accepts) ?? []);
  }

  function all(): Sources {
    const hasInstructions = realPath(root, INSTRUCTIONS_FILE) && accepts(INSTRUCTIONS_FILE);
    const hasNotes = (folder: string) => filesIn(root, folder).some(({ path }) => isMarkdown(path) && accepts(path));
    return {
      instructions: hasInstructions ? readGuidance(root, INSTRUCTIONS_FILE) : undefined,
      rules: below("rules"),
      roles: below("agents"),
      workflows: below("workflows"),
      commands: below("commands"),
      skills: skills(),
      notes: NOTE_FOLDERS.filter(hasNotes).map((folder) => `${folder}/`),
    };
  }
  return { below, all };
}
