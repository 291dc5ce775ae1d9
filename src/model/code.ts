// The packages of a workspace, and the index of their source files.
import type { RepoPath } from "./paths.js";

export const ECOSYSTEMS = ["node", "python", "rust", "go"] as const;
export type Ecosystem = (typeof ECOSYSTEMS)[number];

export interface Package {
  readonly name: string;
  readonly ecosystem: Ecosystem;
  /** Empty at the root. */
  readonly folder: RepoPath;
  readonly manifest: RepoPath;
  /** Its product's folder: empty, or `projects/<id>`. */
  readonly product: RepoPath;
  /** The manifests of the packages here that it depends on. */
  readonly needs: readonly RepoPath[];
  /** Whether it lists the members of a workspace. */
  readonly isWorkspace: boolean;
  /** False for a manifest that only gathers a workspace. */
  readonly isPackage: boolean;
  /** Each script's command line. A Python or Go package has an empty `test` if there is anything to run. */
  readonly scripts: ReadonlyMap<string, string>;
  /** Why its manifest could not be read. */
  readonly fault?: string;
}

/** The files that pytest collects. */
export const PYTHON_TEST = /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/;

export const MANIFESTS: ReadonlyMap<string, Ecosystem> = new Map([
  ["package.json", "node"],
  ["pyproject.toml", "python"],
  ["Cargo.toml", "rust"],
  ["go.mod", "go"],
]);

/** The languages that are indexed, and what each indexer leaves unresolved. */
export const INDEXERS: Readonly<Partial<Record<Ecosystem, { name: string; files: RegExp; leaves: string }>>> = {
  node: {
    name: "TypeScript and JavaScript",
    files: /\.(?:[cm]?[jt]s|[jt]sx)$/,
    leaves:
      "calls on values and on this, names that come from require() or import(), computed specifiers, and bundlers' own aliases",
  },
  python: {
    name: "Python",
    files: /\.py$/,
    leaves:
      "calls on values and on self, names that are imported inside a function or bound twice, importlib, and changes to sys.path",
  },
};

export const languageOf = (path: string): Ecosystem | undefined =>
  ECOSYSTEMS.find((name) => INDEXERS[name]?.files.test(path));

export interface CodeSymbol {
  /** A method's is `Class.method`. */
  readonly name: string;
  readonly kind: "function" | "class" | "method" | "constant" | "variable" | "type";
  readonly line: number;
}

/** One source file, as parsed. It holds names and no other source text. */
export interface Module {
  readonly path: RepoPath;
  readonly lines: number;
  /** Why it was skipped. */
  readonly fault?: string;
  readonly symbols: readonly CodeSymbol[];
  /** In Python, a name after `from … import` may be a module itself. */
  readonly imports: readonly { readonly specifier: string; readonly name?: string }[];
  /** What each imported name stands for. With no `name`, the whole module. */
  readonly bindings: ReadonlyMap<string, { readonly specifier: string; readonly name?: string }>;
  /** Each exported name's local one. In Python, every name is exported. */
  readonly exports?: ReadonlyMap<string, string>;
  /** The modules whose every export it passes on. */
  readonly stars: readonly string[];
  /** `from` is a symbol's name, or empty at the top level. `name` may be dotted. */
  readonly uses: readonly { readonly from: string; readonly name: string; readonly isCall: boolean }[];
}

export interface Reference {
  readonly from: string;
  readonly path: RepoPath;
  /** Empty for the module as a whole. */
  readonly symbol: string;
  readonly isCall: boolean;
}

export interface CodeFile extends Pick<Module, "path" | "lines" | "fault" | "symbols"> {
  readonly imports: readonly RepoPath[];
  /** The names of what it imports from elsewhere, or that could not be found. */
  readonly outside: readonly string[];
  readonly references: readonly Reference[];
}

export interface CodeMap {
  readonly packages: readonly Package[];
  readonly files: ReadonlyMap<RepoPath, CodeFile>;
  readonly importers: ReadonlyMap<RepoPath, readonly RepoPath[]>;
}

export const VERIFICATION_SCOPES = ["control-plane", "affected", "affected-plus-neighbors", "workspace"] as const;
