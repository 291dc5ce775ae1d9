// An extension's manifest to an extension.
import { describeDiagnostic } from "../model/diagnostic.js";
import type { RepoPath } from "../model/paths.js";
import type { Sensor } from "../model/policy.js";
import { type ExtensionManifest, extensionSchema } from "../model/schemas/extension.js";
import type { Source } from "../model/source.js";
import { misreadCommands } from "./misread-commands.js";
import { checkSchema } from "./schema-check.js";
import { toSensor } from "./sensor.js";
import { parseYaml } from "./yaml.js";

export interface Extension extends ExtensionManifest {
  /** Undefined for a built-in one. */
  readonly folder?: RepoPath;
}

/** The extension, or why it cannot be used. */
export function parseExtension(name: string, source: Source, folder?: RepoPath): Extension | string {
  const file = source.path;
  const yaml = parseYaml(source.text, { keepCase: true });
  const { data, diagnostics } = checkSchema(yaml, extensionSchema(), "config-invalid", file);
  const misread = (data?.verify ?? []).flatMap((_, index) =>
    misreadCommands(yaml, ["verify", index, "command"], "config-invalid", file),
  );
  const [fault] = [...source.diagnostics, ...diagnostics, ...misread];
  const notValid = `The extension "${name}" is not valid.`;
  if (fault) return `${notValid} ${describeDiagnostic(fault)} ${fault.fix}`;
  if (!data) return notValid;
  if (data.id.toLowerCase() !== name) return `${file} has the id "${data.id}", but lies in the folder of "${name}".`;
  return { ...data, id: name, folder };
}

export const sensorsOf = ({ id, verify }: Extension): Sensor[] =>
  (verify ?? []).map((check) => toSensor(`${id}/${check.id}`, check));
