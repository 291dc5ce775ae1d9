// Finds the file that a Python import names.
import type { Package } from "../../model/code.js";
import { childPath, folderOf, productAt, type RepoPath, resolvePath } from "../../model/paths.js";
import { remember, unique } from "../../model/plain-data.js";
import type { Resolver } from "./resolve-script.js";

/** The module that `from <specifier> import <name>` may import: `pay.retry`, or `..retry` where the specifier is `..`. */
export function submodule(specifier: string, name: string): string {
  return specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`;
}

export function pythonResolver(listed: ReadonlySet<string>, packages: readonly Package[]): Resolver {
  function fileAt(path: string | undefined): RepoPath | undefined {
    if (path === undefined) return undefined;
    const candidates = [childPath(path, "__init__.py"), `${path}.py` as RepoPath];
    return candidates.find((one) => listed.has(one));
  }

  /**
   * Where an absolute import is looked for: above the file's own top package, then in each of the product's packages,
   * nearest first, and last in the product's folder.
   */
  const rootsOf = remember((folder): string[] => {
    let top = folder;
    while (top && listed.has(childPath(top, "__init__.py"))) top = folderOf(top);
    const product = productAt(folder);
    const family = packages.filter((one) => one.ecosystem === "python" && one.product === product);
    const homes = family.map((one) => one.folder);
    const enclosing = homes.filter((home) => `${folder}/`.startsWith(`${home}/`)).reverse();
    const inPackages = [...enclosing, ...homes].flatMap((home) => [childPath(home, "src"), home]);
    return unique([top, ...inPackages, product]);
  });

  return (from, specifier) => {
    const dottedName = specifier.replace(/^\.+/, "");
    const leadingDots = specifier.length - dottedName.length;
    const path = dottedName.replaceAll(".", "/");
    if (leadingDots > 0) {
      // The first dot is the file's own folder, and each further one goes up.
      const up = "../".repeat(leadingDots - 1);
      return fileAt(resolvePath(folderOf(from), `./${up}${path}`));
    }
    for (const root of rootsOf(folderOf(from))) {
      const found = fileAt(childPath(root, path));
      if (found) return found;
    }
    return undefined;
  };
}
