// What the flags of the benchmark choose: inputs and cases.
import { realpathSync, statSync } from "node:fs";
import type { Case } from "./case.js";
import { SIZES, type Size } from "./make-plane.js";
import { UsageError } from "./options.js";
import { SHAPES } from "./shapes/table.js";
import type { Input } from "./workspace.js";

/** Smallest first, since `large` is compared with `mature`. */
export function selectPlanes(names: readonly string[], seed: number): Input[] {
  const unknown = names.find((name) => !Object.hasOwn(SIZES, name));
  if (unknown) throw new UsageError(`There is no size "${unknown}".`);
  const sizes = Object.keys(SIZES) as Size[];
  return sizes.filter((size) => names.includes(size)).map((kind) => ({ kind, seed }));
}

export function folderAt(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`${path} is not a folder.`);
  return realpathSync(path);
}

export function selectShapes(names: readonly string[], seed: number): Input[] {
  const chosen = names.flatMap((name) => (name === "all" ? Object.keys(SHAPES) : name));
  return chosen.map((name) => {
    const shape = Object.hasOwn(SHAPES, name) ? SHAPES[name] : undefined;
    if (!shape) throw new UsageError(`There is no shape "${name}".`);
    return { kind: "shape", name, shape, size: shape.size, seed };
  });
}

/** The named cases and groups, with the baselines that they need. */
export function selectCases(names: readonly string[], groups: Readonly<Record<string, readonly Case[]>>): Case[] {
  const all = Object.values(groups).flat();
  if (names.length === 0) return all;
  const chosen = names.flatMap((name) => {
    const found = Object.hasOwn(groups, name) ? groups[name] : all.find((subject) => subject.name === name);
    if (!found) throw new UsageError(`There is no case or group "${name}".`);
    return found;
  });
  const wanted = chosen.flatMap(({ name, baseline, speedUpOver }) => [name, baseline, speedUpOver]);
  return all.filter(({ name }) => wanted.includes(name));
}

/** A shape has cases of its own. */
export function casesFor(input: Input, cases: readonly Case[]): readonly Case[] {
  if (input.kind === "shape") return input.shape.cases;
  if (input.kind === "corpus") return cases.filter(({ on }) => on);
  return cases.filter(({ on }) => on !== "corpus");
}
