// `ai ext list` and `ai ext run`.

import { loadExtensions } from "../../adapters/enabled-extensions.js";
import { openPlane } from "../../companion/open.js";
import { runProcess } from "../../companion/run/process.js";
import { describeExit } from "../../model/event-wording.js";
import { EXIT, Failure } from "../../model/failure.js";
import { isMapping, toText } from "../../model/schemas/fields.js";
import { count, suggest } from "../../model/wording.js";
import { BUILT_IN } from "../../project/extensions.js";
import type { Invocation, Outcome } from "../command.js";
import { complain, paint, say } from "../terminal.js";
import { liveOutput } from "./run-output.js";

export function list({ directory }: Invocation<object>): Outcome {
  const extensions = loadExtensions(openPlane(directory)).map(
    ({ id, summary, folder, outputs, pack, verify, commands }) => ({
      id,
      summary,
      origin: folder ?? "built in",
      outputs: (outputs ?? []).map(({ path }) => path),
      pack,
      verify: verify ?? [],
      commands: Object.keys(commands ?? {}),
    }),
  );
  const disabled = BUILT_IN.filter((name) => !extensions.some(({ id }) => id === name));
  return {
    data: { extensions, disabled },
    print() {
      for (const { id, summary, origin, outputs, pack, verify, commands } of extensions) {
        say(paint("bold", id), paint("dim", ` (${origin})`), summary ? `  ${summary}` : "");
        const parts = {
          writes: outputs,
          pack: pack ? [pack] : [],
          verifies: verify.map(({ command }) => command),
          commands,
        };
        for (const [label, items] of Object.entries(parts))
          if (items.length > 0) say(`  ${label.padEnd(10)}${items.join(", ")}`);
      }
      say(
        `${count(extensions.length, "extension")} enabled.`,
        disabled.length > 0 && ` Built in, and not enabled: ${disabled.join(", ")}.`,
      );
    },
  };
}

export async function run({ directory, args: [typed = ""], options }: Invocation<object>): Promise<Outcome> {
  const plane = openPlane(directory);
  const all = loadExtensions(plane).flatMap(({ id, commands }) =>
    Object.entries(commands ?? {}).map(([name, command]) => ({ id, name, command })),
  );
  const [found, other] = all.filter(({ id, name }) => typed === name || typed === `${id}/${name}`);
  if (!found)
    throw new Failure(
      "usage",
      `No enabled extension has the command "${typed}".`,
      suggest(
        typed,
        all.map(({ name }) => name),
        "`ai ext list` names them.",
      ),
    );
  if (other)
    throw new Failure(
      "usage",
      `Both ${found.id} and ${other.id} have the command "${typed}".`,
      `Write ${found.id}/${typed}.`,
    );
  const configured = plane.config.settings.extensions?.config;
  const own = isMapping(configured) ? configured[found.id] : undefined;
  const fill = (word: string): string =>
    word.replace(/\{config:([\w-]+)\}/g, (_, key: string) => {
      const value = isMapping(own) ? toText(own[key.toLowerCase()]) : undefined;
      if (value === undefined)
        throw new Failure(
          "usage",
          `The command needs extensions.config.${found.id}.${key}.`,
          "Set it in .ai/config.yaml.",
        );
      return value;
    });
  const { executable, args, timeout_seconds: timeout } = found.command;
  const ran = await runProcess([executable, ...(args ?? []).map(fill)], {
    root: plane.folder,
    timeoutSeconds: timeout ?? plane.config.policy.timeoutSeconds,
    onOutput: liveOutput(options.json).onOutput,
  });
  return {
    exit: ran.exit === 0 ? EXIT.success : EXIT.refused,
    data: ran,
    print: () => ran.exit !== 0 && complain(`${ran.command} ${describeExit(ran)}.`),
  };
}
