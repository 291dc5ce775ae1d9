// `ai audit-framework`: `docs lint`, then `ai audit verify`.
import { openPlane } from "../../../companion/open.js";
import { EXIT } from "../../../model/failure.js";
import type { Outcome } from "../../command.js";
import { runLint } from "../../docs/lint.js";
import { runAuditVerify } from "../events/log.js";
import type { Call } from "./commands.js";

/** What `docs lint` gets when it is given no flag. */
const LINT_DEFAULTS = { format: "text", since: undefined, strict: false, explain: undefined, cache: true } as const;

export async function runAuditFramework({ directory, options }: Call<"audit-framework">): Promise<Outcome> {
  // This throws where there is no plane, before the lint takes its time.
  openPlane(directory);
  const linted = await runLint({ directory, args: [[]], options: { ...LINT_DEFAULTS, json: options.json } });
  const audited = await runAuditVerify({ directory, args: [undefined], options });
  return {
    exit: linted.exit === EXIT.success ? audited.exit : linted.exit,
    data: { lint: linted.data, audit: audited.data },
    print() {
      linted.print();
      audited.print();
    },
  };
}
