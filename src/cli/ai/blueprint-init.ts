import { join, relative } from "node:path";
import { initBlueprint } from "../../companion/blueprint/init.js";
import { DEFAULT_PRESET, type Preset } from "../../companion/blueprint/schema.js";
import { openPlane } from "../../companion/open.js";
import { Failure } from "../../model/failure.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";
import { sayNext } from "./next-step.js";

export default async function run({
  directory,
  args: [title],
  options: { preset = DEFAULT_PRESET, fromTask, base },
}: Invocation<{ preset?: Preset; fromTask?: string; base?: string }>): Promise<Outcome> {
  if (base !== undefined && fromTask === undefined) throw new Failure("usage", "--base needs --from-task.");
  const plane = openPlane(directory, base);
  const made = await initBlueprint(plane, preset, title, fromTask);
  const next = `Write its sections, then: ai blueprint build ${relative(directory, join(plane.folder, made.spec))}`;
  return {
    data: { ...made, next },
    print() {
      say("Wrote ", paint("bold", made.spec));
      if (made.filled.length > 0) say(`Filled from the task: ${made.filled.join(", ")}.`);
      sayNext(next);
    },
  };
}
