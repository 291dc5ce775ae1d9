// What we ask of the test runners. The hook that Node loads into each of a command's programs shares this file.
import type { Runner } from "./schemas/extension.js";

/** Holds the path of a `RunnerRequest`. */
export const REQUEST_VARIABLE = "CASEFILE_TESTS";
export const CALL_SUFFIX = ".call";

/** A variable that is undefined is unset. */
export type Environment = Readonly<Record<string, string | undefined>>;

export interface RunnerRequest {
  readonly runners: readonly Runner[];
  /** A runner that starts outside this folder is a test's own doing, and is left alone. */
  readonly top: string;
  /** Where the results go. */
  readonly folder: string;
  /** The only test files to run, by their absolute paths. */
  readonly files?: readonly string[];
  /** True for a run that the project did not ask for, which must try every test and leave no trace. */
  readonly isGuest: boolean;
  /** What we have added to variables, which the tests should not see. */
  readonly added: Readonly<Record<string, string>>;
}

/** How a runner was started, so that it can be started again without the linter or type check before it. */
export interface RunnerCall {
  readonly runner: string;
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: Environment;
}

export const declines = ({ unless }: Runner, given: string): boolean =>
  Boolean(unless && new RegExp(unless).test(given));

/** `given` is what the command already passes, and `values` fill the placeholders, such as `{results}`. */
export function askingArguments(
  runner: Runner,
  given: string,
  values: Readonly<Record<string, string>>,
  isGuest: boolean,
): string[] {
  const wanted = (runner.args ?? []).flatMap((argument) => {
    if (typeof argument === "string") return argument;
    return new RegExp(argument.unless).test(given) ? [] : argument.add;
  });
  const forGuest = (isGuest && runner.guest_args) || [];
  const missing = forGuest.filter((argument) => !given.includes(argument));
  return [...wanted, ...missing].map((text) => text.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole));
}

const asPattern = (file: string): string => `${file.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$`;

/** An entry of `select` with a placeholder is given once for each file. */
export function selectingArguments({ select }: Runner, files: readonly string[]): string[] {
  return (select ?? []).flatMap((text) => {
    if (text.includes("{file}")) return files.map((file) => text.replace("{file}", () => file));
    if (text.includes("{pattern}")) return files.map((file) => text.replace("{pattern}", () => asPattern(file)));
    return text;
  });
}
