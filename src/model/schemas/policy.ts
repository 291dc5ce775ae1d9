// The keys of the configuration that the gate reads.
import * as z from "zod/mini";
import { REQUIREMENTS } from "../policy.js";
import { RISKS } from "../task.js";
import { choice, filled, list, maybe, text, wholeNumber } from "./field-types.js";
import { toolSchema } from "./routing.js";

export const profile = text.check(
  z.refine(
    (name) => name.toLowerCase() !== "enterprise",
    'cannot be "enterprise": that profile is not supported, and the risk level chooses the controls',
  ),
);

const riskGate = maybe(z.looseObject({ requires: list(choice(REQUIREMENTS)) }));

export const policyKeys = {
  profile: maybe(profile),
  tools: maybe(z.record(z.string(), maybe(toolSchema))),
  risk_gates: maybe(z.strictObject({ low: riskGate, medium: riskGate, high: riskGate })),
  gate: maybe(
    z.strictObject({
      target: maybe(filled),
      minimum_risk: maybe(choice(RISKS)),
      safety_floor: maybe(list(filled)),
      commands: maybe(list(filled)),
      project_tests: maybe(z.boolean()),
      proof: maybe(z.boolean()),
      ask_runners: maybe(z.boolean()),
      test_results: maybe(list(filled)),
      coverage_files: maybe(list(filled)),
      test_files: maybe(list(filled)),
      timeout_seconds: maybe(wholeNumber),
      unaccounted_paths: maybe(list(filled)),
      allow_untasked: maybe(z.boolean()),
      approvers: maybe(list(filled)),
    }),
  ),
};
