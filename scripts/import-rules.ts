// What each part of the source may import. docs/architecture.md says the same in words.
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { parseSync } from "oxc-parser";

/** Each folder may import itself and the rows above it. Those in one row may not import each other. */
const ROWS = [
  ["model"],
  ["repo", "markdown", "search", "graph"],
  ["parse"],
  ["validate"],
  ["render"],
  ["project"],
  ["adapters"],
  ["gate"],
  ["report"],
  ["reader"],
  ["index.ts", "cli"],
  ["cli/docs", "companion"],
  ["cli/ai"],
  ["program.ts"],
  ["launch"],
];

/** The theme runs in a browser, and shares only these with the program. */
const FOR_THEME = ["model", "search", "graph"];

/** These use no disk, process or network, and so may import only each other. */
const PURE = /^src\/(?:(?:model|markdown|search|graph|parse|validate|render)\/|gate\/(?!facts\/|ask\.ts))/;
const PURE_NODE_MODULES = ["crypto", "module", "path", "querystring", "util", "zlib"];

/** The only code that may change a source. The rows keep `docs` and the library from importing it. */
const COMPANION = /^src\/(?:companion\/|cli\/ai[/.])/;

const COMPUTED = "a module whose name is computed";

/** Of these modules, the rest of the code may take only what is listed. Any other name could change a file, or load code that does. */
const HARMLESS: Readonly<Record<string, readonly string[]>> = {
  fs: ["existsSync", "fstatSync", "lstatSync", "readFileSync", "readdirSync", "realpathSync", "statSync"],
  "fs/promises": [],
  child_process: [],
  [COMPUTED]: [],
  module: [],
  vm: [],
  "cross-spawn": [],
  "proper-lockfile": [],
  "src/repo/replace-file.ts": [],
  "src/repo/git.ts": [
    "MOST_PATH_ARGUMENTS",
    "askGit",
    "git",
    "runGit",
    "runGitSync",
    "splitOutput",
    "startGit",
    "updateScratchIndex",
    "wouldIgnore",
  ],
};

/** What files outside the companion may take beyond that, and why. */
export const GRANTS: Readonly<Record<string, readonly string[]>> = {
  // It writes for those below that are granted `replaceFile`.
  "src/repo/replace-file.ts": ["chmodSync", "chownSync", "mkdirSync", "renameSync", "rmSync", "writeFileSync"],
  // The plane's ignored folders, and temporary ones.
  "src/repo/local.ts": ["mkdirSync", "writeFileSync"],
  "src/repo/scratch.ts": ["mkdtempSync", "rmSync", "writeFileSync"],
  // The outputs. A report or a site is never written over a file that is not one.
  "src/report/report-file.ts": ["mkdirSync", "replaceFile", "writeFileSync"],
  "src/reader/site/folder.ts": ["mkdirSync", "replaceFile", "rmSync", "rmdirSync", "temporaryBeside"],
  "src/reader/site/write-files.ts": ["replaceFile", "replaceFileInChunks"],
  // They open a file only to read it.
  "src/launch/bundle-file.ts": ["openSync", "readSync"],
  "src/repo/chunks.ts": ["closeSync", "constants", "openSync", "readSync"],
  // It only asks whether a file may be run.
  "src/repo/programs.ts": ["accessSync", "constants"],
  // The caches.
  "src/reader/cache.ts": ["mkdirSync", "replaceFileInChunks", "temporaryBeside"],
  "src/launch/code-cache.ts": ["replaceFile"],
  // They start git, ssh-keygen and the browser.
  "src/repo/git.ts": ["spawn", "spawnSync"],
  "src/repo/signatures.ts": ["closeSync", "openSync", "spawnSync"],
  "src/cli/open-url.ts": ["spawn"],
  // It runs inside a test runner that the companion has started.
  "src/launch/test-hook.ts": ["spawnSync", "writeFileSync"],
  // It starts the companion's commands on Windows. cross-spawn has only a default export.
  "src/launch/keeper.ts": ["*", "spawn", "spawnSync"],
  // They load our own bundles, Node's modules and the grammars for highlighting.
  "src/launch/ai.ts": ["createRequire"],
  "src/launch/chunks.ts": ["createRequire", "Script"],
  "src/launch/tune.ts": ["createRequire"],
  "src/markdown/highlight.ts": ["createRequire"],
};

interface Import {
  /** A path in the project, or a package's name without `node:`. */
  readonly module: string;
  readonly isBuiltIn: boolean;
  /** The values that it takes. `*` is the whole module, or its default. */
  readonly values: readonly string[];
}

interface NamedEntry {
  readonly importName: { readonly name: string | null };
  readonly isType: boolean;
}

function valuesIn(entries: readonly NamedEntry[]): string[] {
  return entries.filter(({ isType }) => !isType).map(({ importName }) => importName.name ?? "*");
}

function importsOf(path: string, text: string): Import[] {
  function describe(specifier: string, values: readonly string[]): Import {
    if (!specifier.startsWith("."))
      return { module: specifier.replace(/^node:/, ""), isBuiltIn: isBuiltin(specifier), values };
    const module = posix.join(posix.dirname(path), specifier).replace(/\.js$/, ".ts");
    return { module, isBuiltIn: false, values };
  }
  const { staticImports, staticExports, dynamicImports } = parseSync(path, text).module;
  const imports = staticImports.map(({ moduleRequest, entries }) => describe(moduleRequest.value, valuesIn(entries)));
  for (const entry of staticExports.flatMap(({ entries }) => entries)) {
    if (entry.moduleRequest) imports.push(describe(entry.moduleRequest.value, valuesIn([entry])));
  }
  for (const { moduleRequest } of dynamicImports) {
    const written = text.slice(moduleRequest.start, moduleRequest.end);
    const specifier = /^"([^"]+)"$/.exec(written)?.[1];
    imports.push(describe(specifier ?? COMPUTED, ["*"]));
  }
  return imports;
}

const isOurs = (module: string): boolean => /^(?:src|theme)\//.test(module);

function folderOf(path: string): string {
  if (path.startsWith("theme/")) return "theme";
  const command = /^src\/(cli\/(?:docs|ai))[/.]/.exec(path)?.[1];
  return command ?? path.split("/")[1] ?? "";
}

const rowOf = (folder: string): number => ROWS.findIndex((row) => row.includes(folder));

function directionFault(path: string, { module }: Import): string | undefined {
  if (!isOurs(module)) return undefined;
  const from = folderOf(path);
  const to = folderOf(module);
  if (from === to) return undefined;
  const isAbove = rowOf(to) >= 0 && rowOf(to) < rowOf(from);
  const isAllowed = from === "theme" ? FOR_THEME.includes(to) : isAbove;
  return isAllowed ? undefined : `${from} may not import ${to}`;
}

function purityFault(path: string, { module, isBuiltIn }: Import): string | undefined {
  if (!PURE.test(path)) return undefined;
  const isImpure = isBuiltIn ? !PURE_NODE_MODULES.includes(module) : isOurs(module) && !PURE.test(module);
  return isImpure ? "pure code may import only pure code" : undefined;
}

function writingFault(path: string, { module, values }: Import): string | undefined {
  const harmless = HARMLESS[module];
  if (!harmless || COMPANION.test(path)) return undefined;
  const granted = GRANTS[path] ?? [];
  const others = values.filter((name) => !harmless.includes(name) && !granted.includes(name));
  return others.length > 0 ? `outside the companion, it takes a grant to use ${others.join(", ")}` : undefined;
}

/** What is wrong with the imports of one file. */
export function importFaults(path: string, text: string): string[] {
  return importsOf(path, text).flatMap((one) => {
    const fault = directionFault(path, one) ?? purityFault(path, one) ?? writingFault(path, one);
    return fault ? `${path} imports ${one.module}: ${fault}` : [];
  });
}
