// Leaves out of a list what a record does not say.
import type { Extra } from "../../model/document.js";

export function nonEmpty(texts: readonly (string | undefined)[]): string[] {
  return texts.filter((text): text is string => Boolean(text));
}

export function withValues(fields: readonly (readonly [name: string, value: string | undefined])[]): Extra[] {
  return fields.filter((field): field is Extra => Boolean(field[1]));
}
