import { openPlane } from "../../companion/open.js";
import { commandsOf, planVerification, verifyTask } from "../../companion/run/verify.js";
import type { Judged } from "../../gate/ask.js";
import { EXIT, Failure } from "../../model/failure.js";
import { skipReason } from "../../model/skipped-commands.js";
import { describeVerification } from "../../model/verification-wording.js";
import type { Invocation, Outcome } from "../command.js";
import { say } from "../terminal.js";
import { changed } from "./next-step.js";
import { liveOutput, printRun } from "./run-output.js";

const packagesOf = ({ verdict: { verification } }: Judged): string | undefined =>
  verification && describeVerification(verification);

export default async function run({
  directory,
  args: [task = ""],
  options,
}: Invocation<{ plan?: boolean; run?: boolean; base?: string }>): Promise<Outcome> {
  if (options.plan && options.run) throw new Failure("usage", "Give --plan or --run, not both.");
  const plane = openPlane(directory, options.base);
  if (options.plan) {
    const judged = await planVerification(plane, task);
    const commands = commandsOf(judged).map((command) => ({ command, skipped: skipReason(command) }));
    const { data, print } = changed(
      judged,
      ["The scope check passed.", packagesOf(judged), "Nothing was run."].filter(Boolean).join(" "),
      { commands, verification: judged.verdict.verification },
      `ai verify ${judged.task.id} --run`,
    );
    return {
      data,
      print() {
        for (const { command, skipped } of commands)
          say(skipped ? `would skip  ${command} (${skipped})` : `would run   ${command}`);
        print();
      },
    };
  }
  const judged = await verifyTask(plane, task, liveOutput(options.json));
  const check = judged.verdict.checks.find(({ id }) => id === "run");
  const sensed = judged.verdict.checks.find(({ id }) => id === "sensors")?.detail;
  const said = [
    "The scope check passed.",
    packagesOf(judged),
    check?.detail ?? "Nothing was run: no command applies to this change.",
    sensed,
  ]
    .filter(Boolean)
    .join(" ");
  const { data, print } = changed(judged, said, {
    passed: check?.passed ?? true,
    run: judged.run,
  });
  return {
    exit: check?.passed === false ? EXIT.refused : EXIT.success,
    data,
    print() {
      printRun(judged.run);
      print();
    },
  };
}
