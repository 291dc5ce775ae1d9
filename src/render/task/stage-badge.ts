// A task's stage as a badge, on the site and in the report.
import { STAGES, type Stage } from "../../model/stage.js";
import { badge, type Tone } from "../badges.js";

const TONES: Partial<Record<Stage, Tone>> = {
  blocked: "bad",
  revising: "warn",
  working: "live",
  review: "live",
  closeout: "live",
  approval: "live",
  unchecked: "live",
  finishing: "live",
  done: "good",
};

export const stageBadge = (stage: Stage): string => badge(stage, TONES[stage] ?? "plain", STAGES[stage]);
