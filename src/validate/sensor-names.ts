// Checks that the sensors which contracts name exist.
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { Document } from "../model/document.js";
import { declaringFile } from "../model/entries.js";
import type { Sensor } from "../model/policy.js";
import type { ReadListed } from "../model/source.js";
import type { Task } from "../model/task.js";
import { isFinished } from "../model/task-folder.js";
import { suggest } from "../model/wording.js";
import { locateInContract } from "./scope-checks.js";

export function checkSensorNames(
  documents: readonly Document[],
  tasks: readonly Task[],
  extensionSensors: () => readonly Sensor[],
  read: ReadListed,
): Diagnostic[] {
  const naming = tasks.filter(({ state, contract }) => !isFinished(state) && contract.sensors.length > 0);
  if (naming.length === 0) return [];
  const ownSensors = documents.flatMap(({ sensor }) => sensor ?? []);
  const known = [...ownSensors, ...extensionSensors()].map(({ id }) => id);
  return naming.flatMap((task) =>
    task.contract.sensors.flatMap((id, index) => {
      if (known.includes(id)) return [];
      const fix = suggest(id, known, `Add .ai/sensors/${id}.md, or take it out.`);
      const at = locateInContract(read, task, "sensors", index);
      return diagnostic("sensor-unknown", declaringFile(task), at, `There is no sensor "${id}".`, fix);
    }),
  );
}
