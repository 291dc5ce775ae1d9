// Finds what the team has written for its agents: in the plane, in its skills, and in the packs of its extensions.
import { statSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../model/failure.js";
import {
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
import { type Guidance, parseGuidance } from "../parse/guidance.js";
import { decode } from "../parse/source.js";
import { listFolder, readRegularFile, readSource, realPath } from "../repo/files.js";
import { listFilesBelow } from "../repo/task-folders.js";
import type { Accepts } from "./enabled-extensions.js";
import type { Named, Skill, Sources } from "./sources.js";

/** The folders of what the team knows. The instructions point to them, and copy nothing from them. */
export const NOTE_FOLDERS = [`${PLANE}/memory`, `${PLANE}/project`];

function filesIn(root: string, folder: string): { name: string; path: RepoPath }[] {
  const names = realPath(root, folder) === folder ? listFilesBelow(root, folder) : [];
  return names
    .map((name) => ({ name, path: childPath(folder, name) }))
    .filter(({ name }) => !/(?:^|\/)\.(?:git\/|DS_Store)/.test(name));
}

/** A rule whose frontmatter is broken would apply to the wrong files, so it stops the command. */
function readGuidance(root: string, path: RepoPath): Guidance[] {
  const file = readSource(root, path);
  if (!file) return [];
  const source = decode(file);
  const guidance = parseGuidance(source);
  const fault = source.diagnostics[0] ?? guidance.yaml?.error;
  if (fault) throw new Failure("refused", `${path}:${fault.line} cannot be read: ${fault.message}`, fault.fix);
  return [guidance];
}

const subfolders = (root: string, folder: string): RepoPath[] =>
  listFolder(join(root, folder))
    .flatMap((entry) => (entry.isDirectory() ? childPath(folder, entry.name) : []))
    .sort();

/** `accepts` is asked only about a file that would otherwise be used. */
export function guidanceReader(root: string, extensions: readonly Extension[], accepts: Accepts) {
  const packs = extensions.flatMap(({ folder, pack }) => (folder && pack ? (resolvePath(folder, pack) ?? []) : []));
  const homes = [PLANE, ...subfolders(root, SKILLS_FOLDER), ...packs];

  // A skill may keep reading matter of its own in a folder called rules.
  const declaresType = (path: RepoPath): boolean =>
    /^type: *(?:rule|workflow|agent|command)\s*$/im.test(`${readRegularFile(root, path)}`);

  /** A pack's own name goes before each of its files', so that two packs can both have `style.md`. */
  const below = (kind: string): Named[] =>
    homes.flatMap((home) =>
      filesIn(root, `${home}/${kind}`)
        .filter(
          ({ path }) =>
            isMarkdown(path) && !isReadme(path) && (!realPath(root, `${home}/SKILL.md`) || declaresType(path)),
        )
        .filter(({ path }) => accepts(path))
        .flatMap(({ name, path }) => {
          const pack =
            extensions.find(({ folder }) => folder && path.startsWith(`${folder}/`))?.id ??
            (home === PLANE ? "" : home.split("/").at(-1));
          return readGuidance(root, path).map((guidance) => ({
            ...guidance,
            name: `${pack} ${name.replace(/\.\w+$/, "")}`,
          }));
        })
        .filter(({ inForce }) => inForce),
    );

  function skills(): Skill[] {
    return homes
      .flatMap((home) => subfolders(root, `${home}/skills`))
      .flatMap((folder) => {
        const files = filesIn(root, folder);
        const main = files.find(({ name }) => name === "SKILL.md");
        if (!main || !accepts(main.path)) return [];
        const others = files
          .filter((file) => file !== main && accepts(file.path))
          .flatMap(({ name, path }) => {
            const bytes = readRegularFile(root, path);
            return bytes ? { name, path, bytes, executable: (statSync(join(root, path)).mode & 0o100) !== 0 } : [];
          });
        return readGuidance(root, main.path).map((guidance) => ({
          ...guidance,
          name: folder.split("/").at(-1) ?? "",
          files: others,
        }));
      })
      .filter(({ inForce }) => inForce);
  }

  const all = (): Sources => ({
    instructions:
      realPath(root, INSTRUCTIONS_FILE) && accepts(INSTRUCTIONS_FILE)
        ? readGuidance(root, INSTRUCTIONS_FILE)[0]
        : undefined,
    rules: below("rules"),
    roles: below("agents"),
    workflows: below("workflows"),
    commands: below("commands"),
    skills: skills(),
    notes: NOTE_FOLDERS.filter((folder) =>
      filesIn(root, folder).some(({ path }) => isMarkdown(path) && accepts(path)),
    ).map((folder) => `${folder}/`),
  });
  return { below, all };
}
