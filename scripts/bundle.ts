// Builds dist/: the program and its launchers for Node, and the theme for browsers.
import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { ALIASES, PATCHES, THEME_PATCHES } from "../vendor/patches.js";
import { EXTERNALS, LOOKUPS } from "../vendor/run-time-packages.js";
import { applyPatches } from "./apply-patches.js";
import { checkDependencies } from "./check-dependencies.js";
import { compileTemplates } from "./compile-templates.js";
import { linkChunks } from "./link-chunks.js";
import { packageNotices, siteNotices } from "./notices.js";

const FOR_NODE = {
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20.19",
  alias: ALIASES,
  minify: !process.env.CASEFILE_DEBUG,
  define: { "import.meta.url": "__filename", "import.meta.dirname": "__dirname" },
  // Each of these could load a package that users do not have.
  logOverride: {
    "unsupported-require-call": "error",
    "unsupported-dynamic-import": "error",
    "require-resolve-not-external": "error",
  },
  metafile: true,
} satisfies BuildOptions;

const THEME_SCRIPTS = ["site", "search", "graph", "task-graph", "zoom", "live"];
const WASM_FILES = {
  "dist/sqlite.wasm": "node_modules/sql.js/dist/sql-wasm.wasm",
  "dist/python.wasm": "node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm",
};
/** dagre is published with this package's code inside its own file. */
const WITHIN_DAGRE = "node_modules/@dagrejs/graphlib";

async function bundleProgram(): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    ...FOR_NODE,
    entryPoints: ["src/program.ts"],
    external: EXTERNALS,
    format: "esm",
    splitting: true,
    chunkNames: "[hash]",
    outdir: "dist/program",
    plugins: [applyPatches(PATCHES), compileTemplates],
    write: false,
  });
  const code = linkChunks(outputFiles, metafile);
  // Caches made by any other code or dependencies are not read.
  const buildId = createHash("sha256").update(readFileSync("package.json")).update(code).digest("hex");
  rmSync("dist/program", { recursive: true, force: true });
  mkdirSync("dist/program", { recursive: true });
  writeFileSync("dist/program/program.cjs", code);
  writeFileSync("dist/build-id", buildId);
  return metafile;
}

/** The two commands, the worker thread, the edit hook, the hook in test runners, and the keeper of commands on Windows. */
async function bundleLaunchers(): Promise<Metafile> {
  const { metafile } = await build({
    ...FOR_NODE,
    entryPoints: ["docs", "ai", "worker", "hook", "test-hook", "keeper"].map((name) => `src/launch/${name}.ts`),
    outdir: "dist",
    supported: { "dynamic-import": false },
    outExtension: { ".js": ".cjs" },
  });
  for (const command of ["docs", "ai"]) chmodSync(`dist/${command}.cjs`, 0o755);
  return metafile;
}

/** The library, and the reporter that `node --test` imports. */
async function bundleModules(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: { index: "src/launch/library.ts", "test-reporter": "src/launch/test-reporter.ts" },
    outdir: "dist",
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    metafile: true,
  });
  return metafile;
}

async function bundleTheme(): Promise<Metafile> {
  const scripts = THEME_SCRIPTS.map((name) => `theme/scripts/${name}.ts`);
  const styles = readdirSync("theme").filter((name) => name.endsWith(".css"));
  const { metafile } = await build({
    entryPoints: [...scripts, ...styles.map((name) => `theme/${name}`)],
    outdir: "dist/theme",
    entryNames: "[name]",
    bundle: true,
    minify: true,
    format: "iife",
    target: ["chrome123", "firefox128", "safari17.5"],
    plugins: [applyPatches(THEME_PATCHES)],
    metafile: true,
  });
  copyFileSync("assets/icon.svg", "dist/theme/icon.svg");
  return metafile;
}

const nodeBundles = [await bundleProgram(), await bundleLaunchers(), await bundleModules()];
const theme = await bundleTheme();
for (const [copy, original] of Object.entries(WASM_FILES)) copyFileSync(original, copy);

writeFileSync("dist/theme/notices.txt", siteNotices(theme));
const alsoShipped = [...Object.values(WASM_FILES), WITHIN_DAGRE];
writeFileSync("dist/notices.txt", packageNotices([...nodeBundles, theme], alsoShipped));

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const problems = checkDependencies(nodeBundles, LOOKUPS, dependencies);
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
