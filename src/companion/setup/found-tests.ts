// What the gate will run in this project, for `ai init` to say.

import { projectTestsOf } from "../../gate/facts/packages.js";
import { unique } from "../../model/plain-data.js";
import { listedReader } from "../../project/linked-files.js";
import type { Project } from "../../project/project.js";
import { listFiles } from "../../repo/listing.js";
import { planVerification } from "../../validate/code/affected.js";
import { packageSensors } from "../../validate/code/package-sensors.js";
import { findPackages } from "../../validate/code/packages.js";

/** The policy's commands, or else the tests of every package. */
export async function findTests(project: Project): Promise<string[]> {
  const { policy } = project.config;
  if (policy.commands.length > 0) return [...policy.commands];
  const { files } = await listFiles(project);
  const packages = findPackages(files, listedReader(project.folder, new Set(files)));
  const everyPackage = planVerification(packages, [], "workspace");
  const tests = packageSensors(projectTestsOf(policy, packages), packages, everyPackage, []);
  return unique(tests.map(({ command }) => command));
}
