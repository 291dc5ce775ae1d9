// Our schemas as JSON Schema, for editors.
import * as z from "zod/mini";
import { configSchema } from "./config.js";
import { contractSchema } from "./contract.js";
import { frontmatterSchema, productFieldsSchema } from "./frontmatter.js";
import { closeoutSchema, evidenceSchema, executorReceiptSchema, qaReceiptSchema } from "./records.js";

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** What is read, less the ways in which a file is forgiven. These put the common ones back. */
function forgive({ jsonSchema: schema }: { jsonSchema: JsonSchema }): void {
  const replace = (anyOf: JsonSchema[]): void => {
    for (const key of Object.keys(schema)) delete schema[key];
    schema.anyOf = anyOf;
  };
  const { type, items, enum: values, properties, required } = schema;
  if (type === "array" && items && typeof items === "object")
    replace([{ ...schema }, items as JsonSchema, { type: "null" }]);
  else if (type === "string" && values) {
    const anyCase = (value: unknown) =>
      String(value).replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
    replace([{ ...schema }, { type, pattern: `^(?:${values.map(anyCase).join("|")})$` }]);
  } else if (type === "string" && !schema.pattern) replace([{ ...schema }, { type: "number" }, { type: "boolean" }]);
  else if (required?.length === 1 && properties && ["path", "type"].includes(required[0] ?? "")) {
    // A navigation entry, or a collection's relation, may be its one required value alone.
    replace([{ ...schema }, properties[required[0] ?? ""] as JsonSchema]);
  }
}

const convert = (schema: z.ZodMiniType): JsonSchema =>
  z.toJSONSchema(schema, { target: "draft-7", unrepresentable: "any", override: forgive });
const nested = (schema: z.ZodMiniType): JsonSchema => ({ ...convert(schema), $schema: undefined });

export const JSON_SCHEMAS: Readonly<Record<string, () => object>> = {
  config: () => convert(configSchema),
  contract: () => convert(contractSchema),
  frontmatter: () => ({
    ...convert(frontmatterSchema),
    anyOf: [
      { not: { properties: { corpus: { const: "product" } }, required: ["corpus"] } },
      nested(productFieldsSchema()),
    ],
  }),
  receipt: () => convert(z.union([executorReceiptSchema, qaReceiptSchema])),
  evidence: () => convert(evidenceSchema),
  closeout: () => convert(closeoutSchema),
};
