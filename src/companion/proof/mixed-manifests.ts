// A manifest describes the code, and also says how to test it. This takes each part from its own version.
import { isDeepStrictEqual } from "node:util";
import { parse as parseToml, stringify as writeToml } from "smol-toml";
import { attempt } from "../../model/attempt.js";
import { isMapping, type Mapping } from "../../model/schemas/fields.js";

const NODE_TEST_KEYS = ["jest", "vitest", "mocha", "ava", "tap"];
const PYTHON_TEST_TOOLS = ["pytest", "tox"];

const asMapping = (value: unknown): Mapping => (isMapping(value) ? value : {});

/** `code` with these keys as `tests` has them, or without those that `tests` lacks. */
function withKeysOf(code: Mapping, tests: Mapping, keys: readonly string[]): Mapping {
  const mixed = { ...code };
  for (const key of keys) {
    if (key in tests) mixed[key] = tests[key];
    else delete mixed[key];
  }
  return mixed;
}

/** A script that only the code's version has is kept, since its build may need it. */
function mixPackageJson(code: Mapping, tests: Mapping): Mapping {
  const mixed = withKeysOf(code, tests, NODE_TEST_KEYS);
  if (tests.scripts) mixed.scripts = { ...asMapping(code.scripts), ...asMapping(tests.scripts) };
  return mixed;
}

function mixPyproject(code: Mapping, tests: Mapping): Mapping {
  const tool = withKeysOf(asMapping(code.tool), asMapping(tests.tool), PYTHON_TEST_TOOLS);
  return Object.keys(tool).length > 0 || code.tool ? { ...code, tool } : code;
}

/** The test command may check the file's format. */
function writeJson(value: Mapping, original: string): string {
  const [indent = ""] = /^[ \t]+/m.exec(original) ?? [];
  const text = `${JSON.stringify(value, null, indent)}\n`;
  return original.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}

interface Format {
  readonly read: (text: string) => unknown;
  readonly write: (value: Mapping, original: string) => string;
  readonly mix: (code: Mapping, tests: Mapping) => Mapping;
}

const FORMATS = new Map<string, Format>([
  ["package.json", { read: JSON.parse, write: writeJson, mix: mixPackageJson }],
  ["pyproject.toml", { read: parseToml, write: (value) => writeToml(value), mix: mixPyproject }],
]);

/** Undefined where that would be the code's version anyway, or the file is no manifest that can be read. */
export function mixManifest(name: string, codeText: string, testsText: string): string | undefined {
  const format = FORMATS.get(name);
  if (!format) return undefined;
  // The clone gives every table the ordinary prototype, so that they compare by content.
  const read = (text: string): unknown => attempt(() => structuredClone(format.read(text.replace(/^\ufeff/, ""))));
  const code = read(codeText);
  const tests = read(testsText);
  if (!isMapping(code) || !isMapping(tests)) return undefined;
  const mixed = format.mix(code, tests);
  return isDeepStrictEqual(mixed, code) ? undefined : format.write(mixed, codeText);
}
