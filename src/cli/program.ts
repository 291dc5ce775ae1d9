// Turns a table of commands into a program, and every way of ending into an exit code.
import { channel } from "node:diagnostics_channel";
import { resolve } from "node:path";
import { Command, CommanderError, Option } from "commander";
import { EXIT, Failure } from "../model/failure.js";
import { packageVersion } from "../repo/package-files.js";
import { GitRefusal } from "../repo/refusal.js";
import type { CommandSpec, OptionSpec, ProgramSpec } from "./command.js";
import { complain, paint, sayJson } from "./terminal.js";

/** Tells the launcher the first word of a real command, or "help", so that it keeps no compiled code for a mistyped one. */
const commandChannel = channel("casefile:command");

const SYSTEM_ERRORS: Readonly<Record<string, string>> = {
  ENOSPC: "The disk is full.",
  EDQUOT: "The disk quota is used up.",
  EACCES: "Permission was denied.",
  EPERM: "Permission was denied.",
  EROFS: "The file system is read-only.",
};

function toOption({ flags, help, repeats, required, choices }: OptionSpec): Option {
  const option = new Option(flags, repeats ? `${help} (repeats)` : help).makeOptionMandatory(required ?? false);
  if (choices) {
    option.choices(choices);
    const check = option.parseArg;
    option.argParser((value: string) => check?.(value.toLowerCase(), undefined));
  }
  return repeats ? option.argParser((value: string, earlier: string[] = []) => [...earlier, value]) : option;
}

function addCommand(program: Command, spec: CommandSpec, groups: ProgramSpec["groups"]): void {
  const words = spec.usage.split(" ").filter((word) => /^[a-z]/.test(word));
  const parent = words
    .slice(0, -1)
    .reduce(
      (group, word) =>
        group.commands.find((child) => child.name() === word) ?? group.command(word).description(groups?.[word] ?? ""),
      program,
    );
  const command = parent
    .command(
      spec.usage
        .split(" ")
        .slice(words.length - 1)
        .join(" "),
      { isDefault: spec.isDefault },
    )
    .description(spec.summary);
  for (const option of spec.options ?? []) command.addOption(toOption(option));
  command.action(async () => {
    commandChannel.publish(words[0]);
    const options = command.optsWithGlobals();
    // Through the environment, the programs that a command starts see the same configuration.
    if (options.env) process.env.CASEFILE_ENV = options.env;
    if (options.set) process.env.CASEFILE_SET = [process.env.CASEFILE_SET ?? [], options.set].flat().join("\n");
    const { default: run } = await spec.load();
    const outcome = await run({
      directory: resolve(options.C ?? "."),
      args: command.args,
      options: options as never,
    });
    if (options.json && !outcome.printsDocument)
      sayJson(words.filter((word) => word !== "docs").join("."), outcome.data);
    else outcome.print();
    process.exitCode = outcome.exit ?? EXIT.success;
  });
}

function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof GitRefusal) return new Failure("usage", error.message, error.fix);
  if (error instanceof CommanderError)
    return new Failure("usage", error.message.replace(/^error: /, ""), "Add --help for the usage.");
  const { code, message, stack, syscall } = error as NodeJS.ErrnoException;
  if (syscall) return new Failure("refused", `${SYSTEM_ERRORS[code ?? ""] ?? "A file could not be used."} ${message}`);
  return new Failure(
    "refused",
    `This is a fault in casefile: ${process.env.CASEFILE_DEBUG ? stack : message}`,
    "Run again with CASEFILE_DEBUG=1, and report what it prints.",
  );
}

export async function runProgram(name: string, { summary, groups, commands }: ProgramSpec): Promise<void> {
  // A reader such as `head` may close the pipe early. The command still finishes its work.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
  // Once all work is done, this saves taking the heap apart.
  process.once("beforeExit", () => process.exit());
  const program = new Command(name)
    .description(summary)
    .version(packageVersion())
    .option("-C <dir>", "run as if started in this folder")
    .option("--json", "print the result as versioned JSON")
    .option("--env <name>", "lay .ai/env/NAME.yaml over the configuration")
    .addOption(toOption({ flags: "--set <key=value>", help: "set one key of the configuration", repeats: true }))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
  for (const spec of commands) addCommand(program, spec, groups);
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError && /^commander\.(?:help|version)/.test(error.code)) {
      commandChannel.publish("help");
      process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.usage;
      return;
    }
    const { kind, message, fix } = toFailure(error);
    process.exitCode = EXIT[kind];
    if (program.opts().json) sayJson("error", { exit: EXIT[kind], message, fix });
    const [first, ...rest] = message.split("\n");
    complain(paint("red", "error: "), first);
    for (const line of [...rest, ...(fix ? [fix] : [])]) complain(line.startsWith(" ") ? line : `  ${line}`);
  }
}
