// Reads one of this machine's own files in .ai/.local/.
import type * as z from "zod/mini";
import { describeDiagnostic } from "../model/diagnostic.js";
import { Failure } from "../model/failure.js";
import type { RepoPath } from "../model/paths.js";
import { checkSchema } from "../parse/schema-check.js";
import { parseYaml } from "../parse/yaml.js";
import { readText } from "./project.js";

/** With `isOurs`, casefile wrote it, so its keys are exact and it can be made again. */
export function readLocalJson<Schema extends z.ZodMiniType>(
  root: string,
  path: RepoPath,
  schema: Schema,
  isOurs = true,
): z.output<Schema> | undefined {
  const source = readText(root, path);
  if (!source) return undefined;
  const yaml = parseYaml(source.text, { keepCase: isOurs });
  const { data, diagnostics } = checkSchema(yaml, schema, "config-invalid", path);
  const [fault] = diagnostics;
  if (fault)
    throw new Failure("usage", describeDiagnostic(fault), isOurs ? "Upgrade casefile, or delete the file." : fault.fix);
  return data;
}
