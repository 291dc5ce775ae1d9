import { DEFAULT_SETTINGS } from "../../model/default-settings.js";
import { Failure } from "../../model/failure.js";
import { suggest } from "../../model/wording.js";
import { leavesOf, readLayers } from "../../parse/config-layers.js";
import { openProject } from "../../project/project.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

export default function run({ directory, args: [prefix] }: Invocation<object>): Outcome {
  const { config } = openProject(directory);
  const all = new Map(
    leavesOf(DEFAULT_SETTINGS).map(([path, value]) => [path.join("."), { value, layer: "default", origin: "default" }]),
  );
  if (config.settings.tools) for (const key of all.keys()) if (key.startsWith("tools.")) all.delete(key);
  for (const { name: layer, source, settings, yaml } of readLayers(config.layers))
    for (const [path, value] of leavesOf(settings)) {
      const origin = layer === "flag" ? source.path : `${source.path}:${yaml.locate(path, "key").line}`;
      all.set(path.join("."), { value, layer, origin });
    }
  const values = [...all]
    .filter(([key]) => prefix === undefined || `${key}.`.startsWith(`${prefix}.`))
    .map(([key, found]) => ({ key, ...found }))
    .sort((left, right) => (left.key < right.key ? -1 : 1));
  if (prefix !== undefined && values.length === 0)
    throw new Failure(
      "usage",
      `"${prefix}" has no value.`,
      suggest(prefix, all.keys(), "`ai config` lists those that have one."),
    );
  return {
    data: { values },
    print() {
      for (const { key, value, origin } of values)
        say(paint("bold", key), ` = ${JSON.stringify(value)}  `, paint("dim", `(${origin})`));
    },
  };
}
