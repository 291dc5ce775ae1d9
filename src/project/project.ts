// A repository, opened: where it is and how it is configured.
import { resolve } from "node:path";
import type { Config, Layer } from "../model/config.js";
import { Failure } from "../model/failure.js";
import { childPath, LOCAL_FOLDER, OVERLAYS_FOLDER, PLAIN_CONFIG, PLANE_CONFIG, type RepoPath } from "../model/paths.js";
import { isMapping } from "../model/schemas/fields.js";
import type { Source } from "../model/source.js";
import { parseConfig } from "../parse/config.js";
import { InvalidConfig } from "../parse/config-layers.js";
import { decode } from "../parse/source.js";
import { parseYaml } from "../parse/yaml.js";
import { readSource, realPath } from "../repo/files.js";
import { findRoot, type Root } from "../repo/root.js";

export interface Project extends Root {
  readonly config: Config;
}

/** A file's text, if it is a regular file that no link leads to. */
export function readText(root: string, path: RepoPath): Source | undefined {
  const file = realPath(root, path) === path ? readSource(root, path) : undefined;
  return file && decode(file);
}

function overlay(root: string, name: string): Source {
  const path = childPath(OVERLAYS_FOLDER, `${name}.yaml`);
  const source = /^[\w-]+$/.test(name) ? readText(root, path) : undefined;
  if (!source)
    throw new Failure("usage", `There is no overlay "${name}".`, `Write it as ${OVERLAYS_FOLDER}/NAME.yaml.`);
  return source;
}

function flag(setting: string): Source {
  const [, keys = "", typed] = /^([\w.-]+)=(.*)$/.exec(setting) ?? [];
  if (typed === undefined) throw new Failure("usage", `--set takes KEY=VALUE, not "${setting}".`);
  const read = parseYaml(typed);
  const value = read.error || isMapping(read.value) ? typed : (read.value ?? typed);
  const nested = keys.split(".").reduceRight((inner: unknown, key) => ({ [key]: inner }), value);
  return { path: "--set" as RepoPath, text: JSON.stringify(nested), diagnostics: [] };
}

export function findLayers(root: string): Layer[] {
  const { CASEFILE_ENV: env, CASEFILE_SET: flags = "" } = process.env;
  const project = [PLANE_CONFIG, PLAIN_CONFIG]
    .map((path) => readText(root, realPath(root, path) ?? path))
    .find(Boolean);
  const sources = [
    ["local", readText(root, childPath(LOCAL_FOLDER, "config.yaml"))],
    ["project", project],
    ["env", env ? overlay(root, env) : undefined],
    ...flags
      .split("\n")
      .filter(Boolean)
      .map((setting) => ["flag", flag(setting)] as const),
  ] as const;
  return sources.flatMap(([name, source]) => (source ? { name, source } : []));
}

export function openProject(directory: string): Project {
  const root = findRoot(resolve(directory));
  const config = parseConfig(findLayers(root.folder));
  if (config.misread.length > 0) throw new InvalidConfig(config.misread);
  return { ...root, config };
}
