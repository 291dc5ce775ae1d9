// Our schemas as JSON Schema, for editors.
import * as z from "zod/mini";
import { configSchema } from "./config.js";
import { contractSchema } from "./contract.js";
import { frontmatterSchema, productFieldsSchema } from "./frontmatter.js";
import { closeoutSchema, evidenceSchema, executorReceiptSchema, qaReceiptSchema } from "./records.js";

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** `low` gives `[lL][oO][wW]`. */
const inAnyCase = (value: unknown): string =>
  String(value).replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

/** A schema says what is read once a file's looser forms are tidied. These are the common ones among those forms. */
function looserForms({ type, items, enum: choices, pattern, properties, required }: JsonSchema): JsonSchema[] {
  if (type === "array" && items && typeof items === "object") return [items as JsonSchema, { type: "null" }];
  if (type === "string" && choices) return [{ type, pattern: `^(?:${choices.map(inAnyCase).join("|")})$` }];
  if (type === "string" && !pattern) return [{ type: "number" }, { type: "boolean" }];
  // A navigation entry, or a collection's relation, may be its one required value alone.
  const onlyKey = required?.length === 1 ? required[0] : undefined;
  if (properties && (onlyKey === "path" || onlyKey === "type")) return [properties[onlyKey] as JsonSchema];
  return [];
}

/** zod has us change each schema in place. */
function allowLooserForms({ jsonSchema: schema }: { jsonSchema: JsonSchema }): void {
  const others = looserForms(schema);
  if (others.length === 0) return;
  const strict = { ...schema };
  for (const key of Object.keys(schema)) delete schema[key];
  schema.anyOf = [strict, ...others];
}

const convert = (schema: z.ZodMiniType): JsonSchema =>
  z.toJSONSchema(schema, { target: "draft-7", unrepresentable: "any", override: allowLooserForms });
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
