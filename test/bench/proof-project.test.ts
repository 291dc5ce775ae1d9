import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { runAi } from "../../bench/commands.js";
import { checkProof, FIX_TASK, makeProject, type Project } from "../../bench/proof/project.js";

it.each<Project>([
  { runner: "node-test", modules: 2, testsFix: true },
  { runner: "vitest", modules: 2, testsFix: false },
])("the benchmark's $runner project gives its known answer, and not the other one", (project) => {
  const root = mkdtempSync(join(tmpdir(), "casefile-bench-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  makeProject(root, project);
  runAi({ root }, "verify", FIX_TASK, "--run");

  expect(() => checkProof(root, project)).not.toThrow();
  expect(() => checkProof(root, { ...project, testsFix: !project.testsFix })).toThrow("known answer");
});
