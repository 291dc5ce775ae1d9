// The configuration's vocabulary for routing, and what it says of each tool.

import * as z from "zod/mini";
import { FAILURE_CLASSES } from "../records.js";
import { after, filled, list, maybe, text, wholeNumber } from "./field-types.js";

export const PLACEHOLDERS = [
  "task_id",
  "tool",
  "root",
  "command",
  "prompt_path",
  "prompt_text",
  "prompt_encoded",
  "prompt_path_encoded",
] as const;

const word = after((value) => (typeof value === "string" ? value.toLowerCase() : value), filled);
const words = list(word);
const amount = after((value) => (typeof value === "string" ? Number(value) : value), z.number().check(z.nonnegative()));
const template = text.check(
  z.refine(
    (value) => [...value.matchAll(/\{(\w+)\}/g)].every(([, name]) => PLACEHOLDERS.some((known) => known === name)),
    `may hold only these placeholders: ${PLACEHOLDERS.map((name) => `{${name}}`).join(" ")}`,
  ),
);

const profile = z.strictObject({
  reasoning_levels: words,
  complexity_bands: words,
  preference_rank: amount,
  capabilities: maybe(words),
  requires_rationale: maybe(z.boolean()),
});

const argv = z
  .array(template)
  .check(z.refine(([program]) => /^[^{]+$/.test(program ?? ""), "must start with a program's name"));
const urlTemplate = template.check(
  z.regex(/^[a-z][\w+.-]*:(?!.*\{prompt_(?:text|path)\})/i, "must be a URL, with the encoded placeholders"),
);

/** How a tool is started. An extension brings this for its tool, and the configuration can replace it. */
export const dispatchSchema = z.strictObject({
  exec: maybe(
    z.strictObject({
      argv,
      /** For a reviewer, where that needs less permission. */
      review_argv: maybe(argv),
      /** What the user must have done for the program to work with no terminal. */
      needs: maybe(text),
    }),
  ),
  deeplink: maybe(z.strictObject({ url_template: urlTemplate })),
});

export const toolSchema = z.looseObject({
  family: maybe(text),
  capabilities: maybe(words),
  profiles: maybe(z.record(z.string(), profile)),
  dispatch: maybe(dispatchSchema),
});

export const taxonomySchema = z.looseObject({
  version: wholeNumber,
  axis_levels: words,
  capability_tags: maybe(z.record(z.string(), z.unknown())),
  zones: z.record(z.string(), z.looseObject({ required_capabilities: words })),
  axes: z.record(z.string(), z.unknown()),
  complexity_bands: z.strictObject({
    order: words,
    default: word,
    rules: z.record(
      z.string(),
      z.strictObject({ band: word, at_or_above: word, minimum_count: wholeNumber, restrict_to_axes: maybe(words) }),
    ),
  }),
  reasoning_levels: words,
  reasoning_escalation_threshold: word,
  profile_preferences: z.looseObject({ complexity_reasoning: z.record(z.string(), word) }),
  review_depth_floor: maybe(z.record(z.string(), word)),
  review_capability: maybe(word),
});

export const runSettingsSchema = z.strictObject({
  review_rounds: maybe(wholeNumber),
  budget_minutes: maybe(amount),
  pause_seconds: maybe(amount),
  retries: maybe(z.partialRecord(z.enum(FAILURE_CLASSES), amount)),
});

export type Taxonomy = z.output<typeof taxonomySchema>;
export type Tool = z.output<typeof toolSchema>;
export type Dispatch = z.output<typeof dispatchSchema>;
