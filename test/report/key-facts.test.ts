// The facts behind the verdict.
import { expect, test } from "vitest";
import { workedStage } from "../support/stages.js";
import { exported, factsOf } from "./report.js";

test.each([
  ["low", "no receipt is required"],
  ["medium", "no receipt yet"],
])("before anyone submits a task of %s risk, its JSON says: %s", (risk, note) => {
  const { facts } = factsOf(workedStage(risk), "t1").tasks[0];
  expect(facts).toContainEqual(expect.objectContaining({ name: "Done by", note }));
});

test.each(["html", "md"])("%s leaves out the facts and sections that have nothing to say", (format) => {
  const report = exported(workedStage("low"), "t1", "--format", format);
  expect(report).toContain("Base and head");
  expect(report.match(/Nobody|Unknown|Approved by|id="(?:review|dependencies)"|Look at|class="note-file"/g)).toBeNull();
});
