// `ai ext list` and `ai ext run`.
import { loadExtensions } from "../../../adapters/enabled-extensions.js";
import { openPlane, type Plane } from "../../../companion/open.js";
import { runProcess } from "../../../companion/run/process.js";
import { describeExit } from "../../../model/event-wording.js";
import { EXIT, Failure } from "../../../model/failure.js";
import { isMapping, toText } from "../../../model/schemas/fields.js";
import { count, suggest } from "../../../model/wording.js";
import { BUILT_IN } from "../../../project/extensions.js";
import type { Outcome } from "../../command.js";
import { complain, paint, say } from "../../terminal.js";
import { liveOutput } from "../run-output.js";
import type { Call } from "./commands.js";

function printRow(label: string, items: readonly string[]): void {
  if (items.length > 0) say(`  ${label.padEnd(10)}${items.join(", ")}`);
}

export function runExtList({ directory }: Call<"ext list">): Outcome {
  const enabled = loadExtensions(openPlane(directory));
  const extensions = enabled.map(({ id, summary, folder, outputs, pack, verify, commands }) => ({
    id,
    summary,
    origin: folder ?? "built in",
    outputs: (outputs ?? []).map(({ path }) => path),
    pack,
    verify: verify ?? [],
    commands: Object.keys(commands ?? {}),
  }));
  const disabled = BUILT_IN.filter((name) => !extensions.some(({ id }) => id === name));
  return {
    data: { extensions, disabled },
    print() {
      for (const { id, summary, origin, outputs, pack, verify, commands } of extensions) {
        const checks = verify.map(({ command }) => command);
        say(paint("bold", id), paint("dim", ` (${origin})`), summary ? `  ${summary}` : "");
        printRow("writes", outputs);
        printRow("pack", pack ? [pack] : []);
        printRow("verifies", checks);
        printRow("commands", commands);
      }
      say(
        `${count(extensions.length, "extension")} enabled.`,
        disabled.length > 0 && ` Built in, and not enabled: ${disabled.join(", ")}.`,
      );
    },
  };
}

/** The user types NAME, or EXTENSION/NAME where two extensions have a command of that name. */
function findCommand(plane: Plane, typed: string) {
  const all = loadExtensions(plane).flatMap(({ id, commands }) =>
    Object.entries(commands ?? {}).map(([name, command]) => ({ extension: id, name, command })),
  );
  const [found, other] = all.filter(({ extension, name }) => typed === name || typed === `${extension}/${name}`);
  if (!found) {
    const names = all.map(({ name }) => name);
    const fix = suggest(typed, names, "`ai ext list` names them.");
    throw new Failure("usage", `No enabled extension has the command "${typed}".`, fix);
  }
  if (other)
    throw new Failure(
      "usage",
      `Both ${found.extension} and ${other.extension} have the command "${typed}".`,
      `Write ${found.extension}/${typed}.`,
    );
  return found;
}

/** Replaces each `{config:KEY}` in an argument with the value of extensions.config.EXTENSION.KEY. */
function fillInSettings(plane: Plane, extension: string, argument: string): string {
  const byExtension = plane.config.settings.extensions?.config;
  const settings = isMapping(byExtension) ? byExtension[extension] : undefined;
  return argument.replace(/\{config:([\w-]+)\}/g, (_, key: string) => {
    const value = isMapping(settings) ? toText(settings[key.toLowerCase()]) : undefined;
    if (value !== undefined) return value;
    throw new Failure(
      "usage",
      `The command needs extensions.config.${extension}.${key}.`,
      "Set it in .ai/config.yaml.",
    );
  });
}

export async function runExtRun({ directory, args: [typed], options }: Call<"ext run">): Promise<Outcome> {
  const plane = openPlane(directory);
  const { extension, command } = findCommand(plane, typed);
  const args = (command.args ?? []).map((argument) => fillInSettings(plane, extension, argument));
  const ran = await runProcess([command.executable, ...args], {
    root: plane.folder,
    timeoutSeconds: command.timeout_seconds ?? plane.config.policy.timeoutSeconds,
    onOutput: liveOutput(options.json).onOutput,
  });
  return {
    exit: ran.exit === 0 ? EXIT.success : EXIT.refused,
    data: ran,
    print() {
      if (ran.exit !== 0) complain(`${ran.command} ${describeExit(ran)}.`);
    },
  };
}
