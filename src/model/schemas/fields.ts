// The values of fields as people type them. The edit hook loads this file, so it must hold no schema.
import type * as z from "zod/mini";

export type Mapping = Record<string, unknown>;

/** The keys that an object's schema declares, and their types. The other keys that a loose one allows are left out. */
export type ShapeOf<Schema extends z.ZodMiniObject> = {
  [Key in keyof Schema["shape"]]: z.output<Schema["shape"][Key]>;
};

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value at a path of keys, if every step on the way is a mapping. */
export const at = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => (isMapping(inner) ? inner[key] : undefined), value);

export function toList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  const isEmpty = value === null || value === undefined || value === "";
  return isEmpty ? [] : [value];
}

export const stringsOf = (value: unknown): string[] => toList(value).filter((item) => typeof item === "string");

/** A scalar as typed. YAML reads the unquoted line `Returns: 200` as a mapping, which is turned back. */
export function toText(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  const [pair, ...others] = isMapping(value) ? Object.entries(value) : [];
  if (!pair || others.length > 0) return undefined;
  const [key, inner] = pair;
  if (typeof inner === "object" && inner !== null) return undefined;
  return `${key}: ${inner ?? ""}`;
}
