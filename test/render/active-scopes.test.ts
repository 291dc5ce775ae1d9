// Which active tasks a file's page names before they have logged a change.
import { expect, test } from "vitest";
import { activeTasksAllowing } from "../../src/render/site/code/active-scopes.js";

test("every way to write a target finds the file, and nothing else does", () => {
  const allowing = ["src/sea/tide.js", "./src/sea/", "src/s*/*.js", "lib, src", "{lib,src}/sea", "**/tide.js", "."];
  const tasks = [...allowing, "src/sea/other.js", "src/*.js", "lib"].map((target) => ({
    phase: "active",
    task: { contract: { targets: [target], forbidden: [] } },
  }));
  const found = activeTasksAllowing({ tasks }, "src/sea/tide.js").flatMap(({ task }) => task.contract.targets);
  expect(found.sort()).toEqual(allowing.sort());
});
