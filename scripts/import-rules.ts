// What each part of the source may import. docs/architecture.md says the same in words.
import { isBuiltin } from "node:module";
import { posix } from "node:path";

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
/** `module` is for loading a dependency only when it is first needed. */
const PURE_NODE_MODULES = ["crypto", "module", "path", "querystring", "util", "zlib"];

/** The only code that may change a source. The rows keep `docs` and the library from importing it. */
const COMPANION = /^src\/(?:companion\/|cli\/ai[/.])/;

/** Of these modules, the rest of the code may take only what is listed. Any other name could change a file. */
const HARMLESS: Readonly<Record<string, readonly string[]>> = {
  fs: ["existsSync", "fstatSync", "lstatSync", "readFileSync", "readdirSync", "realpathSync", "statSync"],
  "fs/promises": [],
  child_process: [],
  "cross-spawn": [],
  "proper-lockfile": [],
  "src/repo/replace-file.ts": [],
  "src/repo/git.ts": ["askGit", "git", "runGit", "runGitSync", "splitOutput", "startGit", "wouldIgnore"],
};

/** The files outside the companion that write or start a program, each with all that it may do. */
export const WRITERS: Readonly<Record<string, string>> = {
  "src/repo/replace-file.ts": "writes for the other files on this list",
  "src/repo/git.ts": "starts git; its types allow only the commands that read",
  "src/repo/signatures.ts": "starts ssh-keygen",
  "src/repo/scratch.ts": "makes and removes temporary folders",
  "src/repo/local.ts": "makes the plane's ignored folders",
  "src/report/report-file.ts": "writes a report, never over a file that is not one",
  "src/reader/cache.ts": "writes the cache",
  "src/reader/site/folder.ts": "writes a site, never over a file that is not its own",
  "src/reader/site/helper.ts": "writes the files that folder.ts hands it",
  "src/cli/open-url.ts": "starts the browser",
  "src/launch/code-cache.ts": "writes V8's compiled code beside the bundle",
};

interface Import {
  /** A path in the project, or a package's name without `node:`. */
  readonly module: string;
  readonly isBuiltIn: boolean;
  /** The values that it takes. `*` is the whole module, or its default. */
  readonly values: readonly string[];
}

const STATIC_IMPORT = /^(?:import|export)\s+(?:([\w\s{},*$]+?)\s+from\s+)?"([^"]+)"/gm;
const DYNAMIC_IMPORT = /\b(?:import|require|getBuiltinModule)\(\s*"([^"]+)"/g;

function valuesIn(clause: string | undefined): string[] {
  if (clause?.startsWith("type ")) return [];
  const braced = /^\{([^}]*)\}$/.exec(clause ?? "")?.[1];
  if (braced === undefined) return ["*"];
  const entries = braced.split(",").map((entry) => entry.trim());
  const values = entries.filter((entry) => entry && !entry.startsWith("type "));
  return values.map((entry) => entry.replace(/\s+as\s.*/, ""));
}

function importsOf(path: string, text: string): Import[] {
  function describe(specifier: string, values: readonly string[]): Import {
    if (!specifier.startsWith("."))
      return { module: specifier.replace(/^node:/, ""), isBuiltIn: isBuiltin(specifier), values };
    const module = posix.join(posix.dirname(path), specifier).replace(/\.js$/, ".ts");
    return { module, isBuiltIn: false, values };
  }
  const fixed = [...text.matchAll(STATIC_IMPORT)].map(([, clause, from = ""]) => describe(from, valuesIn(clause)));
  const onDemand = [...text.matchAll(DYNAMIC_IMPORT)].map(([, from = ""]) => describe(from, ["*"]));
  return [...fixed, ...onDemand];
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
  if (!harmless || COMPANION.test(path) || path in WRITERS) return undefined;
  const others = values.filter((name) => !harmless.includes(name));
  return others.length > 0 ? `only the companion and the listed writers may use ${others.join(", ")}` : undefined;
}

/** What is wrong with the imports of one file. */
export function importFaults(path: string, text: string): string[] {
  return importsOf(path, text).flatMap((one) => {
    const fault = directionFault(path, one) ?? purityFault(path, one) ?? writingFault(path, one);
    return fault ? `${path} imports ${one.module}: ${fault}` : [];
  });
}
