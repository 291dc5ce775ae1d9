// Field types that forgive how people type: any letter case in a choice, one value for a list, a number for text.
import * as z from "zod/mini";
import { toList, toText } from "./fields.js";

/** A schema that first passes the value through `tidy`. */
export function after<Schema extends z.ZodMiniType>(tidy: (value: unknown) => unknown, schema: Schema) {
  return z.pipe(z.transform(tidy), schema as z.ZodMiniType<z.output<Schema>, unknown>);
}

const asText = (value: unknown): unknown => toText(value)?.trim() ?? value;

export const text = after(asText, z.string());
/** Text that is not empty. */
export const filled = after(asText, z.string().check(z.minLength(1)));
export const anything = z.optional(z.unknown());
export const maybe = z.nullish;

export function list<Item extends z.ZodMiniType>(item: Item) {
  return after((value) => (value === undefined ? value : toList(value)), z.array(item));
}

export function choice<const Values extends readonly string[]>(values: Values) {
  return after((value) => toText(value)?.trim().toLowerCase() ?? value, z.enum(values));
}

export const texts = list(text);
export const wholeNumber = after(
  (value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value),
  z.int().check(z.positive()),
);
