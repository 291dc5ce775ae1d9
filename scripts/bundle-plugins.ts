// What the bundler changes on the way.
import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";

/** Patches that keep three libraries working, and quick, inside a bundle. */
export const adaptLibraries: Plugin = {
  name: "adapt-libraries",
  setup(bundler) {
    // The native parser is a dependency of satteri, so it is looked up from there.
    bundler.onLoad({ filter: /satteri[\\/]index\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8")
        .replace("createRequire(import.meta.url)", 'createRequire(createRequire(import.meta.url).resolve("satteri"))')
        .replace("new URL('.', import.meta.url).pathname", '""'),
    }));
    // It names a function after each node that it visits, for stack traces, at a tenth of the time of a lint.
    bundler.onLoad({ filter: /unist-util-visit-parents[\\/]lib[\\/]index\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace("if (typeof value.type === 'string')", "if (false)"),
    }));
    // We give gray-matter our own YAML engine and refuse its JavaScript one, so neither of its own is shipped.
    bundler.onLoad({ filter: /gray-matter[\\/]lib[\\/]engines\.js$/ }, () => ({ contents: "module.exports = {};" }));
  },
};
