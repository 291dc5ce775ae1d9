// Holds `dependencies` to the packages that the bundles load as they run. Users need not install what is bundled.
import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import type { Metafile } from "esbuild";

const LOOKS_UP = /\bcreateRequire\b|\bimport\.meta\.resolve\b/;
const EXACT_VERSION = /^\d+\.\d+\.\d+(?:-\S+)?$/;

/** `@scope/name/file.js` gives `@scope/name`. */
const packageName = (specifier: string): string => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier;

function externalsOf({ outputs }: Metafile): string[] {
  const imports = Object.values(outputs).flatMap((output) => output.imports);
  return imports.filter(({ path, external }) => external && !isBuiltin(path)).map(({ path }) => packageName(path));
}

function filesThatLookUp({ inputs }: Metafile): string[] {
  // The launchers look up only Node's modules and our own files.
  const files = Object.keys(inputs).filter((file) => !file.startsWith("src/launch/"));
  return files.filter((file) => existsSync(file) && LOOKS_UP.test(readFileSync(file, "utf8")));
}

/** What is wrong, a sentence each. `lookups` is as `LOOKUPS` in vendor/run-time-packages.ts. */
export function checkDependencies(
  bundles: readonly Metafile[],
  lookups: Readonly<Record<string, string>>,
  dependencies: Readonly<Record<string, string>>,
): string[] {
  const problems: string[] = [];
  const loaded = new Set(bundles.flatMap(externalsOf));
  const lookingUp = new Set(bundles.flatMap(filesThatLookUp));

  for (const file of lookingUp) {
    if (!lookups[file]) problems.push(`${file} looks up a package. Add it to vendor/run-time-packages.ts.`);
  }
  for (const [file, name] of Object.entries(lookups)) {
    if (!lookingUp.has(file)) {
      problems.push(`${file} no longer looks up ${name}. Delete it from vendor/run-time-packages.ts.`);
      continue;
    }
    loaded.add(name);
    const version = dependencies[name];
    if (version && !EXACT_VERSION.test(version)) {
      problems.push(`Part of ${name} is bundled, and the installed part must match it. Give it an exact version.`);
    }
  }
  for (const name of loaded) {
    if (!dependencies[name]) problems.push(`${name} is loaded at run time. Add it to "dependencies".`);
  }
  for (const name of Object.keys(dependencies)) {
    if (!loaded.has(name)) problems.push(`${name} is not loaded at run time. Move it to "devDependencies".`);
  }
  return problems;
}
