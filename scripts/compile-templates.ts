// Compiles the templates into the bundle.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "esbuild";
import { Eta } from "eta/core";
import { HELPERS } from "../src/render/templates.js";

const FOLDER = join(import.meta.dirname, "../templates");
const EXTENSION = ".eta";

/** The statement that gives a template its helpers. */
export const TAKE_HELPERS = `const { ${Object.keys(HELPERS).join(", ")} } = options.helpers;`;

/** Each template's text, by its name, such as `site/document`. */
export function readTemplates(): Map<string, string> {
  const files = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(EXTENSION));
  const templates = new Map<string, string>();
  for (const file of files.sort()) {
    const name = file.replaceAll("\\", "/").slice(0, -EXTENSION.length);
    templates.set(name, readFileSync(join(FOLDER, file), "utf8"));
  }
  return templates;
}

/**
 * Indentation never reaches the page, and a backslash at the end of a line joins the next line to it. eta itself drops
 * the line break after a tag. Any other line break is written, and between two inline elements it shows as a space.
 */
export function withoutLayout(template: string): string {
  return template.replace(/^ +/gm, "").replace(/\\\r?\n/g, "");
}

export const compileTemplates: Plugin = {
  name: "compile-templates",
  setup(bundler) {
    bundler.onLoad({ filter: /compiled-templates\.ts$/ }, () => {
      const eta = new Eta({ functionHeader: TAKE_HELPERS });
      const methods = [...readTemplates()].map(([name, template]) => {
        const body = eta.compileToString(withoutLayout(template));
        return `${JSON.stringify(name)}(it, options) {${body}}`;
      });
      return { contents: `export const templates = {${methods.join(",\n")}};` };
    });
  },
};
