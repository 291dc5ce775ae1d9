// Turns a sensor that runs in each package into one command for each chosen package.
import type { Package } from "../../model/code.js";
import type { Verification } from "../../model/events.js";
import { groupBy, unique } from "../../model/plain-data.js";
import type { FiredSensor, Sensor } from "../../model/policy.js";
import { shellWord } from "../../model/wording.js";
import { anyPathTest } from "../path-patterns.js";
import { ownersOf, packagesAround } from "./affected.js";

/**
 * A folder as one word of a command. A recorded run is matched by its command, so this cannot become `shellWord`, which
 * spells some names otherwise: here `c++` stays bare, and `my app` gets double quotes.
 */
function quoteFolder(folder: string): string {
  if (/^[\w@+./-]+$/.test(folder)) return folder;
  if (/^[\p{L}\p{N}_@+.,/ -]+$/u.test(folder)) return `"${folder}"`;
  return shellWord(folder);
}

function commandIn({ folder }: Package, command: string): string {
  if (!folder) return command;
  const word = quoteFolder(`./${folder}`);
  return `cd ${word} && ${command}`;
}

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
    if (!ecosystem) return [];
    if (matches.length > 0 && !changed.some(anyPathTest(matches))) return [];
    const ofEcosystem = packages.filter((one) => one.ecosystem === ecosystem);
    const toCheck = ofEcosystem.filter((one) => isChecked.has(one.manifest) && (one.isPackage || script));
    // A manifest that could not be read may have the script.
    const able = ofEcosystem.filter((one) => !script || one.fault || one.scripts.has(script));
    const runners = unique(toCheck.flatMap((one) => ownersOf(able, one.manifest)));
    return runners.map((one) => ({
      ...sensor,
      id: `${sensor.id} (${one.name})`,
      command: commandIn(one, sensor.command),
      files: (holdingsOf.get(one) ?? []).map(({ path }) => path),
    }));
  });
}
