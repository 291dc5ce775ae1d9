// `ai config`.

import { DEFAULT_SETTINGS } from "../../../model/default-settings.js";
import { Failure } from "../../../model/failure.js";
import { compareText } from "../../../model/order.js";
import { suggest } from "../../../model/wording.js";
import { leavesOf, readLayers } from "../../../parse/config-layers.js";
import { openProject, type Project } from "../../../project/project.js";
import type { Outcome } from "../../command.js";
import { paint, say } from "../../terminal.js";
import type { Call } from "./commands.js";

interface Setting {
  readonly key: string;
  readonly value: unknown;
  readonly layer: string;
  readonly origin: string;
}

/** Each key that has a value, as the last layer that names it sets it. */
function settingsByKey({ config }: Project): Map<string, Setting> {
  const byKey = new Map<string, Setting>();
  for (const [path, value] of leavesOf(DEFAULT_SETTINGS)) {
    const key = path.join(".");
    // A project that lists its own tools gets none of the default ones.
    if (config.settings.tools && key.startsWith("tools.")) continue;
    byKey.set(key, { key, value, layer: "default", origin: "default" });
  }
  for (const { name: layer, source, settings, yaml } of readLayers(config.layers))
    for (const [path, value] of leavesOf(settings)) {
      const key = path.join(".");
      const origin = layer === "flag" ? source.path : `${source.path}:${yaml.locate(path, "key").line}`;
      byKey.set(key, { key, value, layer, origin });
    }
  return byKey;
}

export function runConfig({ directory, args: [wanted] }: Call<"config">): Outcome {
  const byKey = settingsByKey(openProject(directory));
  const isWanted = ({ key }: Setting): boolean =>
    wanted === undefined || key === wanted || key.startsWith(`${wanted}.`);
  const values = [...byKey.values()].filter(isWanted);
  values.sort((left, right) => compareText(left.key, right.key));
  if (wanted !== undefined && values.length === 0) {
    const fix = suggest(wanted, byKey.keys(), "`ai config` lists those that have one.");
    throw new Failure("usage", `"${wanted}" has no value.`, fix);
  }
  return {
    data: { values },
    print() {
      for (const { key, value, origin } of values)
        say(paint("bold", key), ` = ${JSON.stringify(value)}  `, paint("dim", `(${origin})`));
    },
  };
}
