// Applies our patches to dependencies as they are bundled. A patch that no longer applies fails the bundle.
import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import type { Patch } from "../vendor/patches.js";

function failure({ file, reason }: Patch, problem: string): { text: string } {
  const advice = `Update or delete it in vendor/patches.ts. Its reason: ${reason}`;
  return { text: `The patch to ${file} no longer applies: ${problem}. ${advice}` };
}

export function applyPatches(patches: readonly Patch[]): Plugin {
  const loaded = new Set<Patch>();

  function patchFile(path: string) {
    const own = patches.filter(({ file }) => path.replaceAll("\\", "/").endsWith(`/node_modules/${file}`));
    if (own.length === 0) return undefined;
    for (const patch of own) loaded.add(patch);
    let contents = readFileSync(path, "utf8");
    for (const patch of own) {
      if (patch.find === undefined) {
        contents = patch.replacement;
        continue;
      }
      const pieces = contents.split(patch.find);
      const times = pieces.length - 1;
      if (times !== 1) return { errors: [failure(patch, `the file holds \`${patch.find}\` ${times} times, not once`)] };
      contents = pieces.join(patch.replacement);
    }
    return { contents, loader: "default" as const };
  }

  return {
    name: "apply-patches",
    setup(bundler) {
      bundler.onLoad({ filter: /node_modules/ }, ({ path }) => patchFile(path));
      bundler.onEnd(({ errors }) => {
        // A build that failed may have stopped before it reached the file.
        if (errors.length > 0) return undefined;
        const unused = patches.filter((patch) => !loaded.has(patch));
        return { errors: unused.map((patch) => failure(patch, "the bundle never loads that file")) };
      });
    },
  };
}
