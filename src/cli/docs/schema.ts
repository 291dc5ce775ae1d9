// `docs schema`.
import { Failure } from "../../model/failure.js";
import { JSON_SCHEMAS } from "../../model/schemas/json-schema.js";
import { documentOutcome, type Outcome } from "../command.js";
import type { Call } from "./commands.js";

export function runSchemaCommand({ args: [name] }: Call<"schema">): Outcome {
  const make = Object.hasOwn(JSON_SCHEMAS, name) ? JSON_SCHEMAS[name] : undefined;
  if (!make)
    throw new Failure("usage", `There is no schema "${name}".`, `Use one of: ${Object.keys(JSON_SCHEMAS).join(", ")}.`);
  const schema = { title: `casefile ${name}`, ...make() };
  return documentOutcome(`${JSON.stringify(schema, null, 2)}\n`);
}
