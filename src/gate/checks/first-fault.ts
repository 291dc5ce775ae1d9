// Lets a check of the gate quote the linter.
import { describeDiagnostic } from "../../model/diagnostic.js";
import type { Code } from "../../model/rules.js";
import type { Case } from "../case/case.js";

/** The linter's first finding of these kinds, with the file's name alone. */
export function firstFault({ diagnostics, task }: Case, ...codes: Code[]): string | undefined {
  const found = diagnostics.find(({ code }) => codes.includes(code));
  return found && describeDiagnostic(found).replace(`${task.path}/`, "");
}
