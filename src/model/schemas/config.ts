// `.ai/config.yaml`, or `casefile.yaml` in a repository with no plane.

import * as z from "zod/mini";
import { COLLECTION_FIELDS, type CollectionField } from "../collection.js";
import { GENERATOR_NAMES } from "../generators.js";
import { RELATION_TYPES } from "../relations.js";
import { RULES } from "../rules.js";
import { companionKeys } from "./companion.js";
import { after, choice, filled, list, maybe, text, wholeNumber } from "./field-types.js";
import { isMapping } from "./fields.js";
import { policyKeys } from "./policy.js";

const patterns = maybe(list(filled));
const webUrl = z.string().check(z.regex(/^https?:\/\/[^\s@]+$/, "must be an http or https URL without credentials"));

const colour = z.pipe(
  text,
  z.string().check(z.regex(/^#?(?:[\da-f]{3}){1,2}$/i, 'must be a colour in quotes, such as "#0d5f73"')),
);
const navEntry = after(
  (value) => (isMapping(value) ? value : { path: value }),
  z.strictObject({ path: filled, title: maybe(text) }),
);

// YAML reads an unquoted `{file}` as a mapping, which comes back as "file:".
const source = maybe(filled.check(z.refine((value) => !value.endsWith(":"), "needs quotes around it")));
const match = filled.check(
  z.regex(/^[^*]*\*?[^*]*\{value\}[^*]*\*?[^*]*$/, "must hold {value}, with at most one * on each side"),
);
const collectionRelation = after(
  (value) => (isMapping(value) ? value : { type: value }),
  z.strictObject({ type: choice([...RELATION_TYPES.keys()]), match: maybe(match), target: source }),
);
const collectionFields = Object.fromEntries(COLLECTION_FIELDS.map((name) => [name, source]));
const collection = z.strictObject({
  include: list(filled),
  type: source,
  ...(collectionFields as Record<CollectionField, typeof source>),
  relations: maybe(z.record(z.string(), collectionRelation)),
  steps: source,
});

const root = z.strictObject({
  path: filled,
  generator: maybe(choice([...GENERATOR_NAMES, "none"])),
  base: maybe(filled),
  static: patterns,
});

const severity = maybe(choice(["error", "warning", "off"]));
const adjustableCodes = Object.keys(RULES).filter((code) => code !== "config-invalid");
const rules = z.strictObject(Object.fromEntries(adjustableCodes.map((code) => [code, severity] as const)));
const lint = z.strictObject({
  rules: maybe(rules),
  overrides: maybe(list(z.strictObject({ paths: list(filled), rules }))),
});

export const configSchema = z.strictObject({
  version: maybe(z.pipe(wholeNumber, z.literal(1))),
  name: maybe(text),
  ...policyKeys,
  ...companionKeys,
  docs: maybe(
    z.strictObject({
      code: maybe(z.boolean()),
      title: maybe(text),
      include: patterns,
      exclude: patterns,
      external: patterns,
      public: patterns,
      roots: maybe(list(root)),
      source_url: maybe(webUrl),
      url: maybe(webUrl),
      logo: maybe(filled),
      accent: maybe(colour),
      css: patterns,
      collections: maybe(list(collection)),
      sections: maybe(z.record(z.string(), list(filled))),
      lint: maybe(lint),
      nav: maybe(list(navEntry)),
    }),
  ),
});

export type Settings = z.output<typeof configSchema>;
