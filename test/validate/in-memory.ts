// A repository that is only an object from each path to its content, for tests that need no disk and no process.

import { parseConfig } from "../../src/parse/config.js";
import { decode } from "../../src/parse/source.js";
import { findRoots } from "../../src/project/roots.js";
import { selectUnits } from "../../src/project/units.js";
import { assemble } from "../../src/reader/load.js";
import { parseFiles } from "../../src/reader/units/parse-files.js";
import { findPackages } from "../../src/validate/code/packages.js";

/** An object stands for its JSON. */
export function readerOf(files) {
  return (path) => {
    if (!Object.hasOwn(files, path)) return undefined;
    const content = files[path];
    return Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  };
}

export const emptyFiles = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

export const packagesOf = (files) => findPackages(Object.keys(files).sort(), readerOf(files));

export async function modelOf(files, submodules = []) {
  const paths = Object.keys(files).sort();
  const readListed = readerOf(files);
  const fileAt = (path) => ({ path, bytes: readListed(path) });
  const layers = "casefile.yaml" in files ? [{ name: "project", source: decode(fileAt("casefile.yaml")) }] : [];
  const config = parseConfig(layers);
  const roots = await findRoots(config, paths, readListed);
  const units = selectUnits({ config, files: paths, roots, read: readListed });
  const parsed = await Promise.all(units.map((unit) => parseFiles(unit, unit.files.map(fileAt), false)));
  return assemble({ root: ".", config, roots, files: paths, submodules, readListed }, parsed).model;
}

export const findingsOf = async (files) => (await modelOf(files)).diagnostics;
