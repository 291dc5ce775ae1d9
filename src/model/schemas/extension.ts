// An extension's manifest, and a sensor's frontmatter.
import * as z from "zod/mini";
import { attempt } from "../attempt.js";
import { ECOSYSTEMS } from "../code.js";
import { lazy } from "../plain-data.js";
import { after, anything, choice, filled, list, maybe, text, wholeNumber } from "./field-types.js";
import { toText } from "./fields.js";
import { dispatchSchema } from "./routing.js";

const SEVERITY_NAMES: Readonly<Record<string, string>> = { error: "blocking", warning: "advisory" };

const sensorKeys = () => ({
  matches: maybe(list(filled)),
  command: filled,
  packages: maybe(choice(ECOSYSTEMS)),
  script: maybe(filled),
  severity: maybe(
    after((value) => SEVERITY_NAMES[toText(value)?.toLowerCase() ?? ""] ?? value, choice(["blocking", "advisory"])),
  ),
});

export const sensorSchema = lazy(() => z.looseObject({ id: maybe(filled), ...sensorKeys() }));

const expression = () =>
  filled.check(z.refine((source) => attempt(() => new RegExp(source)) !== undefined, "must be a regular expression"));

/** How to ask a test runner for its results. docs/proof.md explains each key. */
function runnerSchema() {
  const argument = z.union([z.strictObject({ add: filled, unless: expression() }), filled]);
  return z.strictObject({
    id: filled,
    format: choice(["jest", "junit", "node", "go", "cargo"]),
    node_script: maybe(expression()),
    node_option: maybe(filled),
    variable: maybe(filled),
    subcommand: maybe(expression()),
    unless: maybe(expression()),
    args: maybe(list(argument)),
    select: maybe(list(filled)),
    select_in_place_of: maybe(filled),
    guest_args: maybe(list(filled)),
    guest_env: maybe(z.record(z.string(), text)),
    inline_tests: maybe(expression()),
  });
}

export type Runner = z.output<ReturnType<typeof runnerSchema>>;

const SOURCE_KINDS = ["instructions", "rule", "skill", "role", "command"] as const;

export const extensionSchema = lazy(() => {
  const inside = filled.check(
    z.regex(/^(?![/\\]|[a-z]:)(?!(?:.*[/\\])?(?:\.\.|\.git)(?:[/\\]|$))/i, "must stay within its folder"),
  );
  const output = z.strictObject({
    each: choice(SOURCE_KINDS),
    path: inside.check(z.refine((path) => !/^\.ai\//i.test(path), "must lie outside .ai/")),
    fields: maybe(z.record(z.string(), z.unknown())),
    /** Further fields, for a role that may only read. */
    readonly_fields: maybe(z.record(z.string(), z.unknown())),
    /** Fields that are written without quotes. */
    bare: maybe(list(filled)),
    body: maybe(text),
    /** What `$ARGUMENTS` becomes. */
    arguments: maybe(text),
    limit: maybe(wholeNumber),
  });
  const command = z.looseObject({
    executable: filled,
    args: maybe(list(text)),
    timeout_seconds: maybe(wholeNumber),
    summary: maybe(text),
  });
  return z.strictObject({
    api_version: z.pipe(wholeNumber, z.literal(1)),
    id: filled,
    summary: maybe(text),
    outputs: maybe(list(output)),
    hooks: maybe(z.strictObject({ path: inside, settings: z.record(z.string(), z.unknown()) })),
    dispatch: maybe(dispatchSchema),
    pack: maybe(inside),
    verify: maybe(list(z.strictObject({ id: filled, ...sensorKeys() }))),
    runners: maybe(list(runnerSchema())),
    commands: maybe(z.record(z.string(), command)),
    // What manifests of the Python tool hold, and we have no use for.
    version: anything,
    types: anything,
    root: anything,
    read_roots: anything,
    write_roots: anything,
    executables: anything,
    platforms: anything,
    priority: anything,
  });
});

export type ExtensionManifest = z.output<ReturnType<typeof extensionSchema>>;
export type OutputSpec = NonNullable<ExtensionManifest["outputs"]>[number];
