// `ai blueprint init` and `build`. One needs the gate and the other the renderer, so each imports its own on demand.
import { join, relative, resolve } from "node:path";
import { openPlane } from "../../../companion/open.js";
import { EXIT, Failure } from "../../../model/failure.js";
import type { Outcome } from "../../command.js";
import { complain, paint, say, shownPath } from "../../terminal.js";
import { sayNext } from "../next-step.js";
import type { Call } from "./commands.js";

export async function runBlueprintInit({ directory, args, options }: Call<"blueprint init">): Promise<Outcome> {
  const [title] = args;
  const { preset, fromTask, base } = options;
  if (base !== undefined && fromTask === undefined) throw new Failure("usage", "--base needs --from-task.");
  const { initBlueprint } = await import("../../../companion/blueprint/init.js");
  const plane = openPlane(directory, base);
  const made = await initBlueprint(plane, preset, title, fromTask);
  const specFromHere = relative(directory, join(plane.folder, made.spec));
  const next = `Write its sections, then: ai blueprint build ${specFromHere}`;
  return {
    data: { ...made, next },
    print() {
      say("Wrote ", paint("bold", made.spec));
      if (made.filled.length > 0) say(`Filled from the task: ${made.filled.join(", ")}.`);
      sayNext(next);
    },
  };
}

export async function runBlueprintBuild({ directory, args, options }: Call<"blueprint build">): Promise<Outcome> {
  const [typed] = args;
  const piped = options.out === "-";
  if (piped && options.json) throw new Failure("usage", "--json and --out - both need standard output.", "Give one.");
  const { buildBlueprint } = await import("../../../companion/blueprint/build.js");
  const { writeReport } = await import("../../../report/report-file.js");
  const plane = openPlane(directory);
  const { spec, name, html, findings } = await buildBlueprint(plane, resolve(directory, typed));
  const wanted = options.out ? resolve(directory, options.out) : undefined;
  const out = piped ? undefined : writeReport(plane.folder, wanted, name, html);
  return {
    exit: findings.some(({ severity }) => severity === "error") ? EXIT.refused : EXIT.success,
    data: { spec, out, diagnostics: findings },
    print() {
      for (const { file, line, column, severity, code, message, fix } of findings) {
        const level = paint(severity === "error" ? "red" : "yellow", severity);
        complain(paint("bold", `${file}:${line}:${column}`), ": ", level, ` ${code}: ${message}`);
        complain(paint("dim", `  fix: ${fix}`));
      }
      if (out) say("Built ", paint("bold", shownPath(out)));
      else process.stdout.write(html);
    },
  };
}
