// The checks.
import type { Stage } from "../../model/stage.js";
import type { BranchCheck } from "../verdict.js";

/** `stage` is where a task stands while this is the first check that it fails. */
export const CHECK_KINDS = {
  state: { title: "State", stage: "working" },
  log: { title: "Event log", stage: "blocked" },
  stored: { title: "Ignored records", stage: "blocked" },
  contract: { title: "Contract", stage: "blocked" },
  dependencies: { title: "Dependencies", stage: "waiting" },
  records: { title: "Other records", stage: "blocked" },
  scope: { title: "Scope", stage: "working" },
  earlier: { title: "Earlier work", stage: "working" },
  research: { title: "Research digest", stage: "working" },
  sensors: { title: "Sensors", stage: "blocked" },
  run: { title: "Run", stage: "working" },
  skipped: { title: "Skipped commands", stage: "working" },
  evidence: { title: "Evidence", stage: "working" },
  receipts: { title: "Receipts", stage: "blocked" },
  executor: { title: "Executor receipt", stage: "working" },
  review: { title: "Review", stage: "review" },
  independence: { title: "Independence", stage: "review" },
  closeout: { title: "Closeout", stage: "closeout" },
  approval: { title: "Approval", stage: "approval" },
  queue: { title: "Queued contracts", stage: "approval" },
} as const satisfies Record<string, { title: string; stage: Stage }>;

export type CheckId = keyof typeof CHECK_KINDS;

export const titleOfCheck = (id: CheckId | BranchCheck["id"]): string =>
  id === "changes" ? "Changed files" : CHECK_KINDS[id].title;
