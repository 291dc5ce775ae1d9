// What several checks say: the commands that they advise, and the linter's findings.
import { describeDiagnostic } from "../../model/diagnostic.js";
import type { Code } from "../../model/rules.js";
import type { Case } from "../case/case.js";

export const submitCommand = (id: string): string => `ai submit ${id} --tool TOOL --summary TEXT`;
export const reviewCommand = (id: string): string =>
  `ai qa ${id} --tool TOOL --decision accept|revise|reject --summary TEXT`;
export const reopenCommand = (id: string): string => `ai task reopen ${id} --reason TEXT`;

export const inCode = (command: string): string => `\`${command}\``;

/** The linter's first finding of these kinds, with the file's name alone. */
export function firstFault({ diagnostics, task }: Case, ...codes: Code[]): string | undefined {
  const found = diagnostics.find(({ code }) => codes.includes(code));
  return found && describeDiagnostic(found).replace(`${task.path}/`, "");
}
