import { expect, test } from "vitest";
import { workedStage } from "../support/stages.js";

test.each([
  ["low", "no receipt is required"],
  ["medium", "no receipt yet"],
])("before anyone submits a task of %s risk, its report says: %s", (risk, note) => {
  expect(workedStage(risk).docs("export", "t1", "--format", "md", "--out", "-").stdout).toContain(note);
});
