// Gives a project a node_modules of its own, copied from ours. A link would hide what the experiment pays to copy it.
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { packagePath } from "../../src/repo/package-files.js";

const OURS = packagePath("node_modules");

const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** Undefined for an optional package that is not installed, such as another platform's binary. */
function findPackage(name: string, user: string): string | undefined {
  const places = createRequire(join(user, "package.json")).resolve.paths(name) ?? [];
  const ourPlaces = places.filter((place) => place.startsWith(OURS));
  return ourPlaces.map((place) => join(place, name)).find((folder) => existsSync(folder));
}

/** The folders of these packages, and of all that they depend on. */
function withDependencies(names: readonly string[]): Set<string> {
  const folders = new Set(names.map((name) => join(OURS, name)));
  // The loop also visits the folders that it adds.
  for (const folder of folders) {
    const { dependencies, optionalDependencies } = manifestIn(folder);
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const found = findPackage(name, folder);
      if (found) folders.add(found);
    }
  }
  return folders;
}

export function installPackages(root: string, names: readonly string[]): void {
  const theirs = join(root, "node_modules");
  for (const folder of withDependencies(names)) {
    cpSync(folder, join(theirs, relative(OURS, folder)), { recursive: true, verbatimSymlinks: true });
  }
  for (const name of names) {
    mkdirSync(join(theirs, ".bin"), { recursive: true });
    for (const [program, file] of Object.entries<string>(manifestIn(join(OURS, name)).bin)) {
      symlinkSync(join("..", name, file), join(theirs, ".bin", program));
    }
  }
}
