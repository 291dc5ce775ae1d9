// What the project demands of a change to these files, whatever a contract says.
import type { Package } from "../../model/code.js";
import type { Verification } from "../../model/events.js";
import { unique } from "../../model/plain-data.js";
import type { FiredSensor } from "../../model/policy.js";
import type { Contract } from "../../model/task.js";
import { planVerification } from "../../validate/code/affected.js";
import { packageSensors } from "../../validate/code/package-sensors.js";
import { fireSensors } from "../../validate/sensors.js";
import type { BranchFacts } from "./facts.js";

export interface ProjectChecks {
  readonly sensors: readonly FiredSensor[];
  /** Absent where there is no package. */
  readonly verification?: Verification;
  /** Those of `commands` that run because a package is affected. */
  readonly packageCommands: readonly string[];
  /** The commands that must pass: the policy's, the blocking sensors' and the project's tests. */
  readonly commands: readonly string[];
}

const blockingCommands = (sensors: readonly FiredSensor[]): string[] =>
  sensors.filter(({ severity }) => severity === "blocking").map(({ command }) => command);

/** The base's packages and scripts, as far as they are still there. `alteredTests` answers for the rest. */
function survivors({ packages, basePackages }: BranchFacts): Package[] {
  const present = new Map(packages.map((one) => [one.manifest, one]));
  return basePackages.flatMap((one) => {
    const now = present.get(one.manifest);
    if (!now) return [];
    const kept = [...one.scripts].filter(([name]) => now.fault || now.scripts.has(name));
    return { ...one, scripts: new Map(kept), fault: one.fault && now.fault };
  });
}

/**
 * Packages are chosen by the branch's manifests and again by the base's. So a branch cannot escape a package's tests by
 * dropping a dependency, or by putting a manifest or a test script of its own nearer to the change.
 */
export function projectChecks(
  branch: BranchFacts,
  paths: readonly string[],
  contract?: Pick<Contract, "sensors" | "verificationScope">,
): ProjectChecks {
  const { policy, packages, basePackages, projectTests } = branch;
  const layouts = basePackages === packages ? [packages] : [packages, survivors(branch)];
  const plans = layouts.map((layout) => {
    const verification = planVerification(layout, paths, contract?.verificationScope);
    return {
      verification,
      sensors: packageSensors(policy.sensors, layout, verification, paths),
      tests: packageSensors(projectTests, layout, verification, paths),
    };
  });
  const fired = plans.flatMap(({ sensors }) => sensors);
  const inPackagesById = new Map(fired.map((sensor) => [sensor.id, sensor]));
  const onFiles = fireSensors(policy.sensors, paths, contract?.sensors);
  const packageCommands = unique(plans.flatMap(({ sensors, tests }) => blockingCommands([...sensors, ...tests])));
  return {
    sensors: [...onFiles, ...inPackagesById.values()],
    verification: packages.length > 0 ? plans[0]?.verification : undefined,
    packageCommands,
    commands: unique([...policy.commands, ...blockingCommands(onFiles), ...packageCommands]),
  };
}
