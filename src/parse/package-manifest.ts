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

const READERS: Readonly<Record<Ecosystem, (text: string) => PackageFacts>> = {
  node(text) {
    const json = table(JSON.parse(text));
    const kinds = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
    const members = at(json.workspaces, "packages") ?? json.workspaces;
    return {
      name: stringsOf(json.name)[0],
      dependencies: kinds.flatMap((kind) => Object.keys(table(json[kind]))),
      scripts: scriptsOf(json.scripts),
      members: Array.isArray(members) ? stringsOf(members) : undefined,
    };
  },
  python(text) {
    const toml = parseToml(text);
    const poetry = at(toml, "tool", "poetry");
    const groups = [at(toml, "project", "optional-dependencies"), toml["dependency-groups"]].flatMap((group) =>
      Object.values(table(group)),
    );
    const requirements = [at(toml, "project", "dependencies"), ...groups].flatMap(stringsOf);
    const poetryTables = [poetry, ...Object.values(table(at(poetry, "group")))].map((group) =>
      table(at(group, "dependencies")),
    );
    return {
      name: stringsOf(at(toml, "project", "name") ?? at(poetry, "name"))[0],
      dependencies: [
        ...requirements.flatMap((line) => /^[\w.-]+/.exec(line.trim())?.[0] ?? []),
        ...poetryTables.flatMap(Object.keys),
      ],
      scripts: at(toml, "tool", "pytest") ? IMPLIED_TEST_SCRIPT : undefined,
      members: workspace(at(toml, "tool", "uv", "workspace")),
    };
  },
  rust(text) {
    const toml = parseToml(text);
    const kinds = ["dependencies", "dev-dependencies", "build-dependencies"];
    const tables = [toml, ...Object.values(table(toml.target))].flatMap((scope) =>
      kinds.map((kind) => table(at(scope, kind))),
    );
    return {
      name: stringsOf(at(toml, "package", "name"))[0],
      dependencies: tables.flatMap(Object.entries).map(([name, spec]) => stringsOf(at(spec, "package"))[0] ?? name),
      members: workspace(toml.workspace),
    };
  },
  go: (text) => ({
    name: /^module\s+"?([^\s"]+)/m.exec(text)?.[1],
    dependencies: [...text.matchAll(/^\s*(?:require\s+)?([^\s(]+)\s+v\d/gm)].map(([, name = ""]) => name),
  }),
};

export function parsePackage(ecosystem: Ecosystem, text: string): PackageFacts {
  try {
    return READERS[ecosystem](text);
  } catch (error) {
    return { dependencies: [], fault: (error as Error).message.split("\n")[0] };
  }
}
