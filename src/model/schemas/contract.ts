// A task contract. Only id, title and risk are required, and unknown keys are kept.

import * as z from "zod/mini";
import { VERIFICATION_SCOPES } from "../code.js";
import { RISKS } from "../task.js";
import { after, choice, filled, maybe, text, texts } from "./field-types.js";
import type { ShapeOf } from "./fields.js";
import { relationsSchema } from "./frontmatter.js";
import { profile } from "./policy.js";

/** The Python tool's `control-plane-only` is `control-plane`. */
export const currentScopeName = <Value>(scope: Value) => (scope === "control-plane-only" ? "control-plane" : scope);

const verificationScope = after((value) => currentScopeName(value) || undefined, maybe(choice(VERIFICATION_SCOPES)));

export const contractSchema = z.looseObject({
  id: filled,
  title: filled,
  risk: choice(RISKS),
  profile: maybe(profile),
  feature: maybe(text),
  preferred_tool: maybe(text),
  review_tool: maybe(text),
  isolation_strategy: maybe(text),
  verification_scope: maybe(verificationScope),
  depends_on: maybe(texts),
  relations: relationsSchema,
  input_contract: maybe(texts),
  output_contract: maybe(texts),
  target_files: maybe(texts),
  forbidden_files: maybe(texts),
  acceptance_tests: maybe(texts),
  commands: maybe(texts),
  sensors: maybe(texts),
  phase: maybe(text),
  known_risks: maybe(texts),
  presentation_purpose: maybe(text),
  presentation_outcome: maybe(text),
  presentation_scope: maybe(texts),
  presentation_out_of_scope: maybe(texts),
  presentation_acceptance: maybe(texts),
});

export type ContractShape = ShapeOf<typeof contractSchema>;

/** Keys that a contract may have, and that are neither read nor shown. The task's folder says what its status is. */
export const IGNORED_CONTRACT_KEYS = ["status", "presentation_schema_version"];
