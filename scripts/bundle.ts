// Builds dist/: the program and its launchers for Node, and the theme for browsers.
import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { adaptLibraries } from "./bundle-plugins.js";
import { compileTemplates } from "./compile-templates.js";
import { collectNotices } from "./notices.js";

const FOR_NODE = {
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20.19",
  // The `main` of jsonc-parser loads its parts in a way that cannot be bundled.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  minify: !process.env.CASEFILE_DEBUG,
  define: { "import.meta.url": "__filename", "import.meta.dirname": "__dirname" },
  // Node can require an ES module, and code that V8 has cached cannot import one.
  supported: { "dynamic-import": false },
} satisfies BuildOptions;

const program = await build({
  ...FOR_NODE,
  entryPoints: ["src/program.ts"],
  external: ["mermaid", "temml", "oxc-parser", "web-tree-sitter"],
  banner: { js: '(function (module, require, __filename, __dirname) {"use strict";' },
  footer: { js: "})" },
  plugins: [adaptLibraries, compileTemplates],
  metafile: true,
  write: false,
});
// The launcher reads the bundle as Latin-1, which is quickest. Only regular expressions and comments need escaping.
const code = (program.outputFiles[0]?.text ?? "").replace(
  /[\u0080-\uffff]/g,
  (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
);
// Caches made by any other code or dependencies are not read.
const buildId = createHash("sha256").update(readFileSync("package.json")).update(code).digest("hex");
rmSync("dist/program", { recursive: true, force: true });
mkdirSync("dist/program", { recursive: true });
writeFileSync("dist/program/program.cjs", `${code}//${buildId}`);
writeFileSync("dist/build-id", buildId);

await build({
  ...FOR_NODE,
  entryPoints: ["docs", "ai", "worker", "hook"].map((name) => `src/launch/${name}.ts`),
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
});
for (const command of ["docs", "ai"]) chmodSync(`dist/${command}.cjs`, 0o755);
await build({
  entryPoints: { index: "src/launch/library.ts" },
  outdir: "dist",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
});

const theme = await build({
  entryPoints: [
    ...["site", "search", "graph", "task-graph", "zoom", "live"].map((name) => `theme/scripts/${name}.ts`),
    ...readdirSync("theme")
      .filter((name) => name.endsWith(".css"))
      .map((name) => `theme/${name}`),
  ],
  outdir: "dist/theme",
  entryNames: "[name]",
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome123", "firefox128", "safari17.5"],
  metafile: true,
});
copyFileSync("node_modules/sql.js/dist/sql-wasm.wasm", "dist/sqlite.wasm");
copyFileSync("node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm", "dist/python.wasm");
copyFileSync("assets/icon.svg", "dist/theme/icon.svg");
writeFileSync("dist/theme/notices.txt", collectNotices(theme.metafile));
writeFileSync("dist/notices.txt", collectNotices(program.metafile, "node_modules/@vscode/tree-sitter-wasm"));
