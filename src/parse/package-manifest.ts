// What a package's manifest says of its name, its dependencies and its workspace.
import { parse as parseToml } from "smol-toml";
import type { Ecosystem } from "../model/code.js";
import { at, isMapping, type Mapping, stringsOf } from "../model/schemas/fields.js";

export interface PackageFacts {
  readonly name?: string;
  readonly dependencies: readonly string[];
  /** Patterns for its members' folders, if it is a workspace. One that starts with `!` leaves some out. */
  readonly members?: readonly string[];
  readonly scripts?: ReadonlyMap<string, string>;
  readonly fault?: string;
}

const table = (value: unknown): Mapping => (isMapping(value) ? value : {});
/** The `members` and `exclude` of a Cargo or uv workspace. */
const workspace = (listing: unknown): string[] | undefined =>
  isMapping(listing)
    ? [...stringsOf(listing.members), ...stringsOf(listing.exclude).map((pattern) => `!${pattern}`)]
    : undefined;

/** For a package whose runner finds the tests by itself. */
export const IMPLIED_TEST_SCRIPT: ReadonlyMap<string, string> = new Map([["test", ""]]);

function scriptsOf(listing: unknown): Map<string, string> {
  const scripts = Object.entries(table(listing)).map(([name, line]) => [name, String(line)] as const);
  // The script that `npm init` writes only fails.
  return new Map(scripts.filter(([, line]) => line.trim() !== "" && !line.includes("no test specified")));
}

/** Python takes `A_b.c` and `a-b-c` for one name. */
export const normalName = (ecosystem: Ecosystem, name: string): string =>
  ecosystem === "python" ? name.toLowerCase().replace(/[-_.]+/g, "-") : name;

function readPackageJson(text: string): PackageFacts {
  const json = table(JSON.parse(text));
  const kinds = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
  const members = at(json.workspaces, "packages") ?? json.workspaces;
  return {
    name: stringsOf(json.name)[0],
    dependencies: kinds.flatMap((kind) => Object.keys(table(json[kind]))),
    scripts: scriptsOf(json.scripts),
    members: Array.isArray(members) ? stringsOf(members) : undefined,
  };
}

function readPyproject(text: string): PackageFacts {
  const toml = parseToml(text);
  const optional = Object.values(table(at(toml, "project", "optional-dependencies")));
  const groups = Object.values(table(toml["dependency-groups"]));
  const requirements = [at(toml, "project", "dependencies"), ...optional, ...groups].flatMap(stringsOf);
  const required = requirements.flatMap((line) => /^[\w.-]+/.exec(line.trim())?.[0] ?? []);

  const poetry = at(toml, "tool", "poetry");
  const poetryGroups = [poetry, ...Object.values(table(at(poetry, "group")))];
  const requiredByPoetry = poetryGroups.flatMap((group) => Object.keys(table(at(group, "dependencies"))));
  return {
    name: stringsOf(at(toml, "project", "name") ?? at(poetry, "name"))[0],
    dependencies: [...required, ...requiredByPoetry],
    scripts: at(toml, "tool", "pytest") ? IMPLIED_TEST_SCRIPT : undefined,
    members: workspace(at(toml, "tool", "uv", "workspace")),
  };
}

function readCargoToml(text: string): PackageFacts {
  const toml = parseToml(text);
  const kinds = ["dependencies", "dev-dependencies", "build-dependencies"];
  const platforms = [toml, ...Object.values(table(toml.target))];
  const tables = platforms.flatMap((platform) => kinds.map((kind) => table(at(platform, kind))));
  return {
    name: stringsOf(at(toml, "package", "name"))[0],
    // A dependency that is renamed has its real name under `package`.
    dependencies: tables.flatMap(Object.entries).map(([name, spec]) => stringsOf(at(spec, "package"))[0] ?? name),
    members: workspace(toml.workspace),
  };
}

function readGoMod(text: string): PackageFacts {
  return {
    name: /^module\s+"?([^\s"]+)/m.exec(text)?.[1],
    dependencies: [...text.matchAll(/^\s*(?:require\s+)?([^\s(]+)\s+v\d/gm)].map(([, name = ""]) => name),
  };
}

const READERS: Readonly<Record<Ecosystem, (text: string) => PackageFacts>> = {
  node: readPackageJson,
  python: readPyproject,
  rust: readCargoToml,
  go: readGoMod,
};

export function parsePackage(ecosystem: Ecosystem, text: string): PackageFacts {
  try {
    return READERS[ecosystem](text);
  } catch (error) {
    return { dependencies: [], fault: (error as Error).message.split("\n")[0] };
  }
}
