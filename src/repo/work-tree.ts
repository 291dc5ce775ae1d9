// The work tree as `git add -A` would record it, found without touching `.git`.
import { lstatSync } from "node:fs";
import { delimiter, join } from "node:path";
import { EDITED_SUBMODULE, modeOf, SUBMODULE_MODE, type Version } from "../model/change.js";
import { folderOf, type RepoPath } from "../model/paths.js";
import type { TaskFolder } from "../model/task-folder.js";
import type { Checkout } from "./checkout.js";
import { realFolderTest, unlessAbsent } from "./files.js";
import { type GitOptions, git, splitOutput } from "./git.js";
import { findSuspects } from "./suspects.js";
import { type Departures, parseStaged } from "./trees.js";

export interface WorkTree {
  /** Without the tasks' plain records, which are most of a large plane and are never code. */
  readonly index: ReadonlyMap<RepoPath, Version>;
  readonly departures: Departures;
  /** Lets git read the blobs of files that have not been added. */
  readonly access: GitOptions;
}

/** `skip` leaves a path out. `note` says only that it has changed, without hashing it. */
export type Treatment = "hash" | "note" | "skip";

const SCRATCH_SETTINGS =
  "splitIndex=false safecrlf=false sparseCheckout=false hooksPath=/dev/null compression=0 fsync=none"
    .split(" ")
    .flatMap((setting) => ["-c", `core.${setting}`]);

/** Hashes the files in an index of their own. It starts from their real entries, which decide line ends and modes. */
async function hashPaths(
  top: string,
  staged: ReadonlyMap<string, Version>,
  options: GitOptions,
): Promise<Map<string, Version>> {
  const paths = [...staged.keys()];
  const update = (input: string, ...args: string[]): Promise<Buffer> =>
    git(top, [...SCRATCH_SETTINGS, "update-index", "-z", ...args], { ...options, input });
  const known = paths.flatMap((path) => (staged.get(path) ? `${staged.get(path)}\t${path}\0` : [])).join("");
  if (known) await update(known, "--index-info");
  await update(`${paths.join("\0")}\0`, "--add", "--remove", "--replace", "--stdin");
  return new Map(splitOutput(await git(top, ["ls-files", "-z", "--stage"], options)).map(parseStaged));
}

/** New blobs go to the folder that `scratch` makes. */
export async function readWorkTree(
  checkout: Checkout,
  scratch: () => string,
  treat: (path: RepoPath, isTracked: boolean) => Treatment,
  folders?: readonly TaskFolder[],
): Promise<WorkTree> {
  const { top, fromGit } = checkout;
  const { index, suspects } = await findSuspects(checkout, folders);
  const isReal = realFolderTest(top);
  const found = new Map<string, Version>();
  const present = new Map<string, Version>();
  for (const [name, { staged, sparse }] of suspects) {
    const path = name.replace(/\/$/, "");
    const treatment = treat(fromGit(path), staged !== "");
    const stats =
      treatment !== "skip" && isReal(folderOf(path)) ? unlessAbsent(() => lstatSync(join(top, path))) : undefined;
    if (treatment === "skip" || (sparse && !stats)) continue;
    if (path !== name) found.set(path, `${SUBMODULE_MODE} ${"0".repeat(checkout.head.length)}`);
    else if (!stats || (stats.isDirectory() && modeOf(staged) !== SUBMODULE_MODE)) found.set(path, "");
    else if (treatment === "note") found.set(path, "changed");
    else present.set(path, staged);
  }

  const objects = present.size > 0 ? scratch() : undefined;
  const alternates = [JSON.stringify(checkout.objects), process.env.GIT_ALTERNATE_OBJECT_DIRECTORIES]
    .filter(Boolean)
    .join(delimiter);
  const access: GitOptions = objects
    ? { env: { GIT_OBJECT_DIRECTORY: objects, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates } }
    : {};
  const hashed = objects
    ? await hashPaths(top, present, { env: { ...access.env, GIT_INDEX_FILE: join(objects, "index") } })
    : [];
  const departures = [...found, ...hashed].map(([path, version]) => {
    const { staged = "", editedInside = false } = suspects.get(path) ?? {};
    return [fromGit(path), { there: editedInside ? version + EDITED_SUBMODULE : version, staged }] as const;
  });
  return { index, access, departures: new Map(departures.filter(([, { there, staged }]) => there !== staged)) };
}
