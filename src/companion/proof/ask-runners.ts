// Sets a command up so that whichever test runner it starts reports on each test. The extensions say how.
import { chmodSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import {
  askingArguments,
  declines,
  type Environment,
  REQUEST_VARIABLE,
  type RunnerRequest,
  selectingArguments,
} from "../../model/runner-request.js";
import type { Runner } from "../../model/schemas/extension.js";
import { shellWord } from "../../model/wording.js";
import { packagePath } from "../../repo/package-files.js";

type Request = Omit<RunnerRequest, "added">;

const isInNode = (runner: Runner): boolean => Boolean(runner.node_script ?? runner.node_option);
const asWords = (args: readonly string[]): string => args.map(shellWord).join(" ");
const withMore = (value: string | undefined, more: string): string => (value ? `${value} ${more}` : more);

/** Where a runner that is not asked through Node writes its results. */
export const resultsFileOf = (folder: string, { id }: Runner): string =>
  join(folder, `${encodeURIComponent(id)}.results`);

function argumentsFor(runner: Runner, given: string, { folder, isGuest }: Request): string[] {
  return askingArguments(runner, given, { results: resultsFileOf(folder, runner) }, isGuest);
}

/** A script that sets NODE_OPTIONS itself drops our hook. A `node` of ours, first on the PATH, puts it back. */
function nodeWrapper(folder: string, option: string, env: Environment): string | undefined {
  const programs = (env.PATH ?? "").split(delimiter).map((entry) => join(entry, "node"));
  const node = programs.find((program) => existsSync(program));
  if (!node || process.platform === "win32") return undefined;
  const bin = join(folder, "bin");
  mkdirSync(bin);
  const line = `NODE_OPTIONS="$NODE_OPTIONS "${shellWord(option)} exec ${shellWord(node)} "$@"`;
  writeFileSync(join(bin, "node"), `#!/bin/sh\n${line}\n`);
  chmodSync(join(bin, "node"), 0o755);
  return bin + delimiter;
}

function askThroughNode(request: Request, env: Environment, needsWrapper: boolean): Environment {
  const runners = request.runners.filter(isInNode);
  if (runners.length === 0) return {};
  const option = `--require ${JSON.stringify(packagePath("dist/test-hook.cjs"))}`;
  const wrapper = needsWrapper ? nodeWrapper(request.folder, option, env) : undefined;
  const added = { NODE_OPTIONS: option, ...(wrapper && { PATH: wrapper }) };
  const file = join(request.folder, "request.json");
  writeFileSync(file, JSON.stringify({ ...request, runners, added } satisfies RunnerRequest));
  const asked = { [REQUEST_VARIABLE]: file, NODE_OPTIONS: withMore(env.NODE_OPTIONS, option) };
  return wrapper ? { ...asked, PATH: wrapper + env.PATH } : asked;
}

/** No files are chosen here: a runner that a test starts would inherit them, and run that test again. */
function askThroughVariable(runner: Runner, command: string, request: Request, env: Environment): Environment {
  const { variable } = runner;
  if (!variable || declines(runner, command) || runnerNamedIn(command, [runner])) return {};
  return { [variable]: withMore(env[variable], asWords(argumentsFor(runner, command, request))) };
}

/** The variables to set. `scripts` are the lines that the command may run. */
export function askingEnvironment(command: string, scripts: readonly string[], request: Request, env: Environment) {
  const says = (pattern: RegExp): boolean => [command, ...scripts].some((line) => pattern.test(line));
  // Under Node's permission model, our hook could be neither read nor let write.
  const ofNode = says(/--(?:experimental-)?permission\b/) ? {} : askThroughNode(request, env, says(/NODE_OPTIONS=/));
  const ofVariables = request.runners.map((runner) => askThroughVariable(runner, command, request, env));
  return Object.assign({}, ofNode, ...ofVariables) as Environment;
}

/** Matches the runner where it starts a command, and not where it is only quoted. */
function subcommandPattern(subcommand: string): RegExp {
  return new RegExp(`(?<=(?:^|[;&|(\\n])\\s*(?:(?:env|time|\\w+=\\S*) +)*)(?:${subcommand})(?=[\\s;)]|$)`, "g");
}

/** The runner that the command names itself, as `go test` does. */
export function runnerNamedIn(command: string, runners: readonly Runner[]): Runner | undefined {
  return runners.find(
    (runner) => runner.subcommand && subcommandPattern(runner.subcommand).test(command) && !declines(runner, command),
  );
}

/** The command with the arguments that ask that runner for results. */
export function askingCommand(command: string, runner: Runner, request: Request): string {
  const asking = argumentsFor(runner, command, request);
  const selecting = request.files ? selectingArguments(runner, request.files) : [];
  const everything = runner.select_in_place_of;
  const added = asWords(everything ? asking : [...selecting, ...asking]);
  const asked = command.replace(subcommandPattern(runner.subcommand ?? ""), (words) => `${words} ${added}`);
  return everything && request.files ? asked.replaceAll(` ${everything}`, () => ` ${asWords(selecting)}`) : asked;
}

/** Whether this runner, started by this command, can be told which files to run. */
export function canSelect(runner: Runner, command: string): boolean {
  if (!runner.select) return false;
  if (isInNode(runner)) return true;
  return runnerNamedIn(command, [runner]) !== undefined && command.includes(runner.select_in_place_of ?? "");
}
