// The commands that show and check the tasks' event logs, and the handler of each.
import { type CommandTable, type Invocation, withHandlers } from "../../command.js";

const TABLE = {
  log: { args: ["[task]"], summary: "Show the events of one task, or of all" },
  "audit verify": { args: ["[task]"], summary: "Check each log's chain of hashes, and name the first bad event" },
} as const satisfies CommandTable;

export type Call<Name extends keyof typeof TABLE> = Invocation<(typeof TABLE)[Name]>;

export const EVENT_COMMANDS = withHandlers(TABLE, {
  log: async () => (await import("./log.js")).runLog,
  "audit verify": async () => (await import("./log.js")).runAuditVerify,
});
