// Where a task stands, in the words that the gate, the report, the board and the site share.

export const STAGES = {
  waiting: "Waits for other tasks",
  ready: "Ready to start",
  working: "In progress",
  blocked: "Blocked",
  revising: "Changes requested",
  review: "Waits for review",
  closeout: "Waits for its closeout",
  approval: "Waits for approval",
  /** Its records are complete, and no diff was read. */
  unchecked: "Waits for the gate",
  finishing: "Waits to be finished",
  done: "Done",
  archive: "Archived",
  cancelled: "Cancelled",
} as const;
export type Stage = keyof typeof STAGES;

export interface TaskStage {
  readonly stage: Stage;
  readonly why?: string;
}
