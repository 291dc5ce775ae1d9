// Turns a sensor that runs in each package into one command for each chosen package.
import type { Package } from "../../model/code.js";
import { groupBy, unique } from "../../model/collections.js";
import type { Verification } from "../../model/events.js";
import type { FiredSensor, Sensor } from "../../model/policy.js";
import { anyPathTest } from "../path-patterns.js";
import { ownersOf, packagesAround } from "./affected.js";

/** As one word for the shell. */
const quoted = (word: string): string =>
  /^[\w@+./-]+$/.test(word)
    ? word
    : /^[\p{L}\p{N}_@+.,/ -]+$/u.test(word)
      ? `"${word}"`
      : `'${word.replaceAll("'", "'\\''")}'`;

/** A package that lacks a sensor's script is covered by the workspace above it, so that nothing passes by being absent. */
export function packageSensors(
  sensors: readonly Sensor[],
  packages: readonly Package[],
  { checked }: Verification,
  changed: readonly string[],
): FiredSensor[] {
  const isChecked = new Set(checked);
  const holdings = changed.flatMap((path) => packagesAround(packages, path).map((holder) => ({ holder, path })));
  const holdingsOf = groupBy(holdings, ({ holder }) => holder);
  return sensors.flatMap((sensor) => {
    const { packages: ecosystem, script, matches } = sensor;
    if (!ecosystem || (matches.length > 0 && !changed.some(anyPathTest(matches)))) return [];
    const able = packages.filter(
      (one) => one.ecosystem === ecosystem && (!script || one.fault || one.scripts.has(script)),
    );
    const chosen = packages
      .filter((one) => one.ecosystem === ecosystem && isChecked.has(one.manifest) && (one.isPackage || script))
      .flatMap((one) => ownersOf(able, one.manifest));
    return unique(chosen).map((one) => ({
      ...sensor,
      id: `${sensor.id} (${one.name})`,
      command: one.folder ? `cd ${quoted(`./${one.folder}`)} && ${sensor.command}` : sensor.command,
      files: (holdingsOf.get(one) ?? []).map(({ path }) => path),
    }));
  });
}
