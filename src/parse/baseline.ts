// The baseline of legacy documents: each one's path, and the hash that it was frozen with.
import * as z from "zod/mini";
import type { Diagnostic } from "../model/diagnostic.js";
import { BASELINE_FILE } from "../model/paths.js";
import { filled, list, wholeNumber } from "../model/schemas/field-types.js";
import { checkSchema } from "./schema-check.js";
import { decode } from "./source.js";
import { parseYaml } from "./yaml.js";

export function parseBaseline(bytes: Uint8Array): { hashes?: Map<string, string>; diagnostics: readonly Diagnostic[] } {
  const source = decode({ path: BASELINE_FILE, bytes });
  if (source.diagnostics.length > 0) return source;
  const schema = z.looseObject({
    schema_version: z.pipe(wholeNumber, z.literal(1)),
    documents: list(z.looseObject({ path: filled, sha256: filled })),
  });
  const { data, diagnostics } = checkSchema(parseYaml(source.text), schema, "baseline-invalid", BASELINE_FILE);
  return {
    hashes: data && new Map(data.documents.map(({ path, sha256 }) => [path, sha256.toLowerCase()])),
    diagnostics,
  };
}
