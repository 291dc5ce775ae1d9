import { resolve } from "node:path";
import { buildBlueprint } from "../../companion/blueprint/build.js";
import { openPlane } from "../../companion/open.js";
import { EXIT, Failure } from "../../model/failure.js";
import { writeReport } from "../../report/report-file.js";
import type { Invocation, Outcome } from "../command.js";
import { complain, paint, say, shownPath } from "../terminal.js";

export default async function run({ directory, args, options }: Invocation<{ out?: string }>): Promise<Outcome> {
  const piped = options.out === "-";
  if (piped && options.json) throw new Failure("usage", "--json and --out - both need standard output.", "Give one.");
  const plane = openPlane(directory);
  const { spec, name, html, findings } = await buildBlueprint(plane, resolve(directory, args[0] ?? ""));
  const named = options.out ? resolve(directory, options.out) : undefined;
  const out = piped ? undefined : writeReport(plane.folder, named, name, html);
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
