// Compiles the templates into the bundle.
import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import { Eta } from "eta/core";

export const compileTemplates: Plugin = {
  name: "compile-templates",
  setup(bundler) {
    bundler.onLoad({ filter: /compiled-templates\.ts$/ }, () => {
      const eta = new Eta({
        functionHeader: "const { part, text, badge, count, sentenceCase, when, listSome } = options.helpers;",
      });
      const files = readdirSync("templates", { recursive: true, encoding: "utf8" })
        .filter((name) => name.endsWith(".eta"))
        .sort();
      const entries = files.map((name) => {
        const body = eta.compileToString(readFileSync(`templates/${name}`, "utf8").replace(/^ +/gm, ""));
        return `${JSON.stringify(name.replaceAll("\\", "/").slice(0, -".eta".length))}(it, options) {${body}}`;
      });
      return { contents: `export const templates = {${entries.join(",\n")}};` };
    });
  },
};
