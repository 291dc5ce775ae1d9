// Which sensors a change sets off.
import type { FiredSensor, Sensor } from "../model/policy.js";
import { anyPathTest } from "./path-patterns.js";

/** One that the contract names fires whatever has changed. */
export function fireSensors(
  sensors: readonly Sensor[],
  paths: readonly string[],
  named: readonly string[] = [],
): FiredSensor[] {
  return sensors.flatMap((sensor) => {
    // One that runs in each package is fired by `packageSensors`.
    if (sensor.packages) return [];
    const hasPatterns = sensor.matches.length > 0;
    const files = hasPatterns ? paths.filter(anyPathTest(sensor.matches)) : paths;
    const fires = named.includes(sensor.id) || (hasPatterns && files.length > 0);
    return fires ? { ...sensor, files } : [];
  });
}
