// The keys of the configuration that only the companion reads.
import * as z from "zod/mini";
import { anything, filled, list, maybe, text } from "./field-types.js";
import { runSettingsSchema, taxonomySchema } from "./routing.js";

const names = maybe(list(filled));

export const companionKeys = {
  extensions: maybe(z.strictObject({ enabled: names, roots: names, config: anything })),
  sync: maybe(z.strictObject({ hooks: maybe(z.boolean()), hook_command: maybe(filled) })),
  defaults: maybe(
    z.looseObject({
      research_tool: maybe(text),
      planning_tool: maybe(text),
      implementation_tool: maybe(text),
      review_tool: maybe(text),
      auto_dispatch: maybe(z.boolean()),
    }),
  ),
  routing_taxonomy: maybe(taxonomySchema),
  run: maybe(runSettingsSchema),
  // What planes of the Python tool hold, and we have no use for.
  canonical_root: anything,
  generated_warning: anything,
  routing_principles: anything,
  isolation_strategies: anything,
};
