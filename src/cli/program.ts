// Turns a list of commands into a program, and every way of ending into an exit code.
import { channel } from "node:diagnostics_channel";
import { resolve } from "node:path";
import { Command, CommanderError, Option } from "commander";
import { EXIT, Failure } from "../model/failure.js";
import { nearest } from "../model/wording.js";
import { packageVersion } from "../repo/package-files.js";
import { GitRefusal } from "../repo/refusal.js";
import type { FlagSpec, RunnableCommand } from "./command.js";
import { complain, paint, sayJson } from "./terminal.js";

interface ProgramSpec {
  readonly summary: string;
  /** A summary for each word that only groups other commands, such as `task`. */
  readonly groups?: Readonly<Record<string, string>>;
  readonly commands: readonly RunnableCommand[];
}

/** The flags that every command takes. */
interface GlobalOptions {
  readonly C?: string;
  readonly json?: boolean;
  readonly env?: string;
  readonly set?: readonly string[];
}

/** Tells the launcher the first word of a real command, or "help", so that it keeps no compiled code for a mistyped one. */
const commandChannel = channel("casefile:command");

const SYSTEM_ERRORS: Readonly<Record<string, string>> = {
  ENOSPC: "The disk is full.",
  EDQUOT: "The disk quota is used up.",
  EACCES: "Permission was denied.",
  EPERM: "Permission was denied.",
  EBUSY: "Another program is using the file.",
  EROFS: "The file system is read-only, as an agent's sandbox can make it.",
};

function toOption(flag: string, spec: FlagSpec): Option {
  const option = new Option(flag, spec.repeats ? `${spec.help} (repeats)` : spec.help);
  if (spec.required) option.makeOptionMandatory();
  if (spec.default !== undefined) option.default(spec.default);
  if (spec.choices) option.choices(spec.choices);
  // `choices` sets a parser that refuses any other value.
  const checkChoice = option.parseArg;
  const parse = (typed: string) => (checkChoice ? checkChoice(typed.toLowerCase(), typed) : typed);
  if (spec.repeats) return option.argParser((typed, earlier: string[] = []) => [...earlier, parse(typed)]);
  return spec.choices ? option.argParser(parse) : option;
}

/** Commander leaves out a switch that was not given. Handlers get false. */
function optionsOf(command: Command): object {
  const options = command.optsWithGlobals();
  options.json ??= false;
  for (const option of command.options) if (option.isBoolean()) options[option.attributeName()] ??= false;
  return options;
}

/** Through the environment, the programs that a command starts see the same configuration. */
function exportSettings({ env, set }: GlobalOptions): void {
  if (env) process.env.CASEFILE_ENV = env;
  if (!set) return;
  const inherited = process.env.CASEFILE_SET;
  const settings = inherited === undefined ? set : [inherited, ...set];
  process.env.CASEFILE_SET = settings.join("\n");
}

async function runCommand({ name, load }: RunnableCommand, parsed: Command): Promise<void> {
  const words = name.split(" ");
  commandChannel.publish(words[0]);
  const globals = parsed.optsWithGlobals<GlobalOptions>();
  exportSettings(globals);
  const handler = await load();
  const directory = resolve(globals.C ?? ".");
  const outcome = await handler({ directory, args: parsed.processedArgs, options: optionsOf(parsed) });
  // `ai docs lint` prints the same JSON as `docs lint`.
  const kind = words.filter((word) => word !== "docs").join(".");
  if (globals.json && !outcome.printsDocument) sayJson(kind, outcome.data);
  else outcome.print();
  process.exitCode = outcome.exit ?? EXIT.success;
}

function addCommand(program: Command, command: RunnableCommand, groups: ProgramSpec["groups"]): void {
  const groupWords = command.name.split(" ");
  const ownWord = groupWords.pop();
  let parent = program;
  for (const word of groupWords) {
    const existing = parent.commands.find((child) => child.name() === word);
    parent = existing ?? parent.command(word).description(groups?.[word] ?? "");
  }
  const usage = [ownWord, ...(command.args ?? [])].join(" ");
  const parser = parent.command(usage, { isDefault: command.isDefault }).description(command.summary);
  for (const [flag, spec] of Object.entries(command.flags ?? {})) parser.addOption(toOption(flag, spec));
  parser.action(() => runCommand(command, parser));
}

/** `ai` has so many commands that setting them all up takes longer than some take to run. */
function commandsInReach(commands: readonly RunnableCommand[]): readonly RunnableCommand[] {
  const args = process.argv.slice(2);
  const firstWord = args[0] === "-C" ? args[2] : args[0];
  const named = commands.filter(({ name }) => name.split(" ")[0] === firstWord);
  return named.length > 0 ? named : commands;
}

function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof GitRefusal) return new Failure("usage", error.message, error.fix);
  if (error instanceof CommanderError)
    return new Failure("usage", error.message.replace(/^error: /, ""), "Add --help for the usage.");
  const { code, message, stack, syscall, path } = error as NodeJS.ErrnoException;
  // Where Node cannot make the folders on the way to one, it says that they are absent, and not why.
  if (syscall === "mkdir" && code === "ENOENT")
    return new Failure("refused", `${path} could not be made. Its place may be read-only, as in an agent's sandbox.`);
  if (syscall) {
    const cause = SYSTEM_ERRORS[code ?? ""] ?? "A file could not be used.";
    return new Failure("refused", `${cause} ${message}`);
  }
  const detail = process.env.CASEFILE_DEBUG ? stack : message;
  return new Failure(
    "refused",
    `This is a fault in casefile: ${detail}`,
    "Run again with CASEFILE_DEBUG=1, and report what it prints.",
  );
}

/** A group's default command takes a mistyped word, as in `ai task strat`, for its own argument. */
function withLikelyCommand(failure: Failure, program: Command): Failure {
  const [groupWord, word] = program.args;
  const group = program.commands.find((command) => command.name() === groupWord);
  const names = group?.commands.map((command) => command.name()) ?? [];
  const guess = failure.kind === "usage" && word && !names.includes(word) ? nearest(word, names, 0.4) : undefined;
  if (!guess) return failure;
  const prefix = `${program.name()} ${groupWord}`;
  return new Failure("usage", `There is no command "${prefix} ${word}".`, `Did you mean "${prefix} ${guess}"?`);
}

function endWithFailure({ kind, message, fix }: Failure, { json }: GlobalOptions): void {
  process.exitCode = EXIT[kind];
  if (json) sayJson("error", { exit: EXIT[kind], message, fix });
  const [first, ...rest] = message.split("\n");
  if (fix) rest.push(fix);
  complain(paint("red", "error: "), first);
  for (const line of rest) complain(line.startsWith(" ") ? line : `  ${line}`);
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
    .option("--env <name>", "override the configuration with .ai/env/NAME.yaml")
    .addOption(toOption("--set <key=value>", { help: "set one key of the configuration", repeats: true }))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
  for (const command of commandsInReach(commands)) addCommand(program, command, groups);
  try {
    await program.parseAsync();
  } catch (error) {
    // Commander also throws once it has printed the help or the version.
    if (error instanceof CommanderError && /^commander\.(?:help|version)/.test(error.code)) {
      commandChannel.publish("help");
      process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.usage;
    } else endWithFailure(withLikelyCommand(toFailure(error), program), program.opts());
  }
}
