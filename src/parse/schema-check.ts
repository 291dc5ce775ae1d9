// Checks YAML against a schema, and words what is wrong for its author.
import * as z from "zod/mini";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { RepoPath } from "../model/paths.js";
import type { Code } from "../model/rules.js";
import { isMapping, at as valueAt } from "../model/schemas/fields.js";
import type { Source } from "../model/source.js";
import { nearest, shorten, suggest } from "../model/wording.js";
import type { Yaml } from "./yaml.js";

const SHAPES: Record<string, string> = {
  string: "text",
  array: "a list",
  object: "a set of keys and values",
  boolean: "true or false",
  number: "a number",
  int: "a whole number",
};

function keyPath(path: readonly PropertyKey[]): string {
  return path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`))
    .join("")
    .replace(/^\./, "");
}

function describeValue(value: unknown): string {
  return Array.isArray(value)
    ? "a list"
    : isMapping(value)
      ? "a set of keys and values"
      : JSON.stringify(shorten(String(value), 60));
}

/** The keys that `schema` allows at `path`. */
function keysAt(schema: z.core.$ZodType, path: readonly PropertyKey[]): string[] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const [step, ...rest] = path;
  if (def.type === "pipe") return keysAt(def.out, path);
  if ("innerType" in def) return keysAt(def.innerType, path);
  if (def.type === "array") return keysAt(def.element, rest);
  if (def.type === "record") return keysAt(def.valueType, rest);
  if (def.type !== "object") return [];
  const child = step === undefined ? undefined : def.shape[String(step)];
  return child ? keysAt(child, rest) : Object.keys(def.shape);
}

function reword(issue: z.core.$ZodIssue): [message: string, fix: string] {
  const name = issue.path.length > 0 ? `"${keyPath(issue.path)}"` : "The file";
  const choices = issue.code === "invalid_value" ? issue.values.map(String) : [];
  const useOne = `Use one of: ${choices.join(", ")}.`;
  const { input } = issue;
  if (input === undefined || input === null || input === "") {
    return [
      `${name} is ${issue.path.length > 0 ? "missing" : "empty"}.`,
      choices.length > 0 ? `Add it. ${useOne}` : "Fill it in.",
    ];
  }
  if (issue.path.length === 1 && /^(?:schema_|api_)?version$/.test(String(issue.path[0]))) {
    return [
      `${name} is ${describeValue(input)}, and this release reads version 1.`,
      "Upgrade casefile, or correct the number.",
    ];
  }
  if (issue.code === "invalid_value")
    return [`${name} cannot be ${describeValue(input)}.`, suggest(String(input), choices, useOne)];
  if (issue.code !== "invalid_type")
    return [
      `${name} ${issue.code === "invalid_format" || issue.code === "custom" ? issue.message : "is not valid"}.`,
      "Correct the value.",
    ];
  const shape = SHAPES[issue.expected] ?? issue.expected;
  return [
    `${name} must be ${shape}, but is ${describeValue(input)}.`,
    issue.expected === "string" ? "Put the value in quotes." : `Make it ${shape}.`,
  ];
}

const USES_BEFORE_COMPILING = 400;
const uses = new WeakMap<z.ZodMiniType, { count: number; schema: z.ZodMiniType }>();

/** A schema that is used often is compiled, which pays for itself only then. */
function quickened<Schema extends z.ZodMiniType>(schema: Schema): Schema {
  const use = uses.get(schema) ?? { count: 0, schema };
  uses.set(schema, use);
  if (++use.count === USES_BEFORE_COMPILING) use.schema = z.compile(schema);
  return use.schema as Schema;
}

/** `data` is set only if there are no diagnostics. */
export function checkSchema<Schema extends z.ZodMiniType>(
  yaml: Yaml,
  schema: Schema,
  code: Code,
  file: RepoPath,
): { data?: z.output<Schema>; diagnostics: Diagnostic[] } {
  if (yaml.error)
    return {
      diagnostics: [
        diagnostic(code, file, yaml.error, `The YAML is not valid: ${yaml.error.message}.`, yaml.error.fix),
      ],
    };
  const result = z.safeParse(quickened(schema), yaml.value, { reportInput: true });
  if (result.success) return { data: result.data, diagnostics: [] };
  const diagnostics = result.error.issues.flatMap((issue) => {
    if (issue.code !== "unrecognized_keys") return diagnostic(code, file, yaml.locate(issue.path), ...reword(issue));
    const known = keysAt(schema, issue.path);
    return issue.keys.map((key) => {
      const path = [...issue.path, key];
      return diagnostic(
        code,
        file,
        yaml.locate(path, "key"),
        `"${keyPath(path)}" is not a known key.`,
        suggest(key, known, `Use one of: ${known.join(", ")}.`),
      );
    });
  });
  return { diagnostics };
}

/** The checks that every record in a task's folder shares: its schema, and that it names this task. */
export function checkRecord(
  source: Source,
  yaml: Yaml,
  schema: z.ZodMiniType<{ task_id: string }>,
  code: Code,
  taskId: string,
): readonly Diagnostic[] {
  if (source.diagnostics.length > 0) return source.diagnostics;
  const { data, diagnostics } = checkSchema(yaml, schema, code, source.path);
  if (!data || data.task_id === taskId) return diagnostics;
  const message = `The record is for "${data.task_id}", but lies in the folder of "${taskId}".`;
  return [diagnostic(code, source.path, yaml.locate(["task_id"]), message, "Move it to its own task.")];
}

/** Where other keys are allowed, those that are one slip away from a known key. */
export function misspeltKeys(
  yaml: Yaml,
  schema: z.ZodMiniType,
  path: readonly string[],
  code: Code,
  file: RepoPath,
): Diagnostic[] {
  const value = valueAt(yaml.value, ...path);
  const known = isMapping(value) ? keysAt(schema, path) : [];
  return Object.keys(isMapping(value) ? value : {}).flatMap((key) => {
    const meant = known.includes(key) ? undefined : nearest(key, known);
    const at = [...path, key];
    return meant
      ? diagnostic(
          code,
          file,
          yaml.locate(at, "key"),
          `"${keyPath(at)}" is not a known key.`,
          `Did you mean "${meant}"?`,
        )
      : [];
  });
}
