// The defaults, as a configuration file would spell them.
import { DEFAULT_POLICY as policy } from "./policy.js";

export const DEFAULT_SETTINGS = {
  version: 1,
  tools: Object.fromEntries([...policy.families].map(([name, family]) => [name, { family }])),
  risk_gates: Object.fromEntries(Object.entries(policy.requires).map(([risk, requires]) => [risk, { requires }])),
  gate: {
    minimum_risk: policy.minimumRisk,
    project_tests: policy.projectTests,
    timeout_seconds: policy.timeoutSeconds,
    allow_untasked: policy.allowUntasked,
  },
  extensions: { enabled: policy.extensions },
  sync: { hooks: false, hook_command: "ai hook" },
  defaults: { auto_dispatch: false },
  run: {
    review_rounds: 3,
    budget_minutes: 120,
    pause_seconds: 15,
    retries: { transient: 3, fixable: 1, needs_replan: 1, model_unavailable: 1, escalate: 0 },
  },
};
