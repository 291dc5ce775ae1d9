// Which file a Python import names.
import fc from "fast-check";
import { expect, test } from "vitest";
import { pythonResolver, submodule } from "../../../src/validate/code/resolve-python.js";
import { emptyFiles, packagesOf } from "../in-memory.js";

const resolverOf = (files) => pythonResolver(new Set(Object.keys(files)), packagesOf(files));

const resolve = resolverOf(
  emptyFiles(
    "api/pyproject.toml",
    "api/src/common.py",
    "api/src/pay/__init__.py",
    "api/src/pay/both.py",
    "api/src/pay/both/__init__.py",
    "api/src/pay/jobs/__init__.py",
    "api/src/pay/retry.py",
    "worker/pyproject.toml",
    "worker/common.py",
    "worker/only.py",
    "scripts/common.py",
    "top.py",
    "projects/other/theirs.py",
  ),
);
const RUN = "api/src/pay/jobs/run.py";

test.each([
  [RUN, ".", "api/src/pay/jobs/__init__.py"],
  [RUN, "..", "api/src/pay/__init__.py"],
  [RUN, "..retry", "api/src/pay/retry.py"],
  [RUN, ".retry", undefined],
  [RUN, "......top", undefined],
  [RUN, "pay.retry", "api/src/pay/retry.py"],
  [RUN, "pay.both", "api/src/pay/both/__init__.py"],
  [RUN, "only", "worker/only.py"],
  [RUN, "top", "top.py"],
  [RUN, "os", undefined],
  ["api/src/pay/both.py", "retry", undefined],
  ["api/tests/test_a.py", "common", "api/src/common.py"],
  ["worker/tests/test_a.py", "common", "worker/common.py"],
  ["scripts/run.py", "common", "scripts/common.py"],
  ["projects/other/app/run.py", "theirs", "projects/other/theirs.py"],
  ["projects/other/app/run.py", "only", undefined],
])("in %s, %s is %s", (from, specifier, found) => {
  expect(resolve(from, specifier)).toBe(found);
});

test.each([
  [".", ".retry"],
  ["..", "..retry"],
  ["pay", "pay.retry"],
])("`from %s import retry` may import %s", (specifier, whole) => {
  expect(submodule(specifier, "retry")).toBe(whole);
});

test("the relative and the absolute name of a module lead to the same file", () => {
  const folders = fc.array(fc.constantFrom("a", "b"), { maxLength: 4 });
  const property = fc.property(folders, folders, (own, other) => {
    const from = ["src/pay", ...own, "run.py"].join("/");
    const target = ["src/pay", ...other, "target.py"].join("/");
    const dotted = [...other, "target"].join(".");
    const resolve = resolverOf(emptyFiles("pyproject.toml", from, target));
    expect(resolve(from, `pay.${dotted}`)).toBe(target);
    expect(resolve(from, ".".repeat(own.length + 1) + dotted)).toBe(target);
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});
