// What a command is: a row in a table, and a handler whose type is worked out from that row.

export interface FlagSpec {
  readonly help: string;
  /** It may be given several times, and the handler gets a list. */
  readonly repeats?: true;
  readonly required?: true;
  /** The values that it takes, in lower case. The user may type them in any case. */
  readonly choices?: readonly string[];
  readonly default?: string;
}

/** Each key is the flag as the help shows it: `--base <ref>` takes a value, and `--dry-run` is a switch. */
export type FlagTable = Readonly<Record<`--${string}`, FlagSpec>>;

export interface CommandSpec {
  /** `<task>` is required, `[task]` is optional, and `<names...>` takes all the words that are left. */
  readonly args?: readonly (`<${string}>` | `[${string}]`)[];
  readonly summary: string;
  readonly flags?: FlagTable;
  /** Runs when the word after its group names no other command: `ai task t1` is `ai task show t1`. */
  readonly isDefault?: true;
}

/** Each key is a command's words, such as `task new`. Write `as const satisfies CommandTable`, to keep the exact types. */
export type CommandTable = Readonly<Record<string, CommandSpec>>;

type CamelCase<Text> = Text extends `${infer First}-${infer Rest}` ? `${First}${Capitalize<CamelCase<Rest>>}` : Text;

/** `--depends-on <task>` is read as `dependsOn`, and `--no-cache` as `cache`. */
type OptionName<Flag> = Flag extends `--${infer Name} <${string}>`
  ? CamelCase<Name>
  : Flag extends `--no-${infer Name}`
    ? CamelCase<Name>
    : Flag extends `--${infer Name}`
      ? CamelCase<Name>
      : never;

type OneValue<Spec> = Spec extends { choices: readonly (infer Choice)[] } ? Choice : string;
type GivenValue<Spec> = Spec extends { repeats: true } ? readonly OneValue<Spec>[] : OneValue<Spec>;
type WhenAbsent<Spec> = Spec extends { required: true } | { default: string } ? never : undefined;
type OptionValue<Flag, Spec> = Flag extends `${string}>` ? GivenValue<Spec> | WhenAbsent<Spec> : boolean;

/** What a handler reads for a table of flags. A switch is always true or false. */
export type OptionsOf<Flags> = { readonly [Flag in keyof Flags as OptionName<Flag>]: OptionValue<Flag, Flags[Flag]> };

type OneArgument<Arg> = Arg extends `<${string}>` ? string : string | undefined;
type ArgumentValue<Arg> = Arg extends `${string}...${string}` ? readonly string[] : OneArgument<Arg>;
type ArgumentsOf<Args> = { readonly [Position in keyof Args]: ArgumentValue<Args[Position]> };

/** What the user typed, as the handler of the row `Spec` gets it. */
export interface Invocation<Spec> {
  /** Absolute: the folder given with `-C`, else the current one. Paths on the command line start here. */
  readonly directory: string;
  readonly args: Spec extends { args: infer Args } ? ArgumentsOf<Args> : readonly [];
  readonly options: OptionsOf<Spec extends { flags: infer Flags } ? Flags : object> & { readonly json: boolean };
}

/**
 * For a handler that passes all its options on: `options satisfies HasFlagsFor<TermOptions>`. The fields of such an
 * interface are optional, so without this a misspelt flag would compile, and be ignored.
 */
export type HasFlagsFor<Fields> = Record<keyof Fields, unknown>;

/** What a command found. It is printed as JSON, or by `print`. */
export interface Outcome {
  readonly exit?: number;
  readonly data: object;
  /** Standard output is the document that was asked for, so `--json` adds nothing to it. */
  readonly printsDocument?: boolean;
  readonly print: () => void;
}

/** The outcome of a command that prints a file's content and nothing else. */
export function documentOutcome(content: string): Outcome {
  return { data: {}, printsDocument: true, print: () => process.stdout.write(content) };
}

type LoadHandler<Input> = () => Promise<(invocation: Input) => Promise<Outcome> | Outcome>;

/** A handler for every row. Each is imported only when its command runs, which keeps the start short. */
export type Handlers<Table> = { readonly [Name in keyof Table]: LoadHandler<Invocation<Table[Name]>> };

/** What the parser makes of a command line. It follows the same row that the handler's type is worked out from. */
interface ParsedLine {
  readonly directory: string;
  readonly args: unknown;
  readonly options: unknown;
}

export interface RunnableCommand extends CommandSpec {
  readonly name: string;
  readonly load: LoadHandler<ParsedLine>;
}

export function withHandlers<Table extends CommandTable>(table: Table, handlers: Handlers<Table>): RunnableCommand[] {
  return Object.entries(table).map(([name, spec]) => ({
    ...spec,
    name,
    load: handlers[name] as LoadHandler<ParsedLine>,
  }));
}
