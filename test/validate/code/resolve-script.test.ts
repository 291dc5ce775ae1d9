// Which file a TypeScript or JavaScript import names.
import fc from "fast-check";
import { expect, test } from "vitest";
import { scriptResolver } from "../../../src/validate/code/resolve-script.js";
import { relativeLink } from "../../../src/validate/link-paths.js";
import { emptyFiles, packagesOf, readerOf } from "../in-memory.js";

const resolverOf = (files) => scriptResolver(new Set(Object.keys(files)), packagesOf(files), readerOf(files));

test.each([
  ["./b", ["src/b.js", "src/b.ts"], "src/b.ts"],
  ["./b", ["src/b/index.ts", "src/b.json"], "src/b.json"],
  ["./b", ["src/b/index.jsx"], "src/b/index.jsx"],
  ["./b.js", ["src/b.js", "src/b.ts"], "src/b.ts"],
  ["./b.js", ["src/b.js"], "src/b.js"],
  ["./b.js", ["src/b.d.ts"], "src/b.d.ts"],
  ["./b.jsx", ["src/b.tsx"], "src/b.tsx"],
  ["./b.mjs", ["src/b.ts", "src/b.mts"], "src/b.mts"],
  ["./b.svg?raw", ["src/b.svg"], "src/b.svg"],
  ["..", ["index.ts"], "index.ts"],
  ["../../b", ["b.ts"], undefined],
  ["b", ["src/b.ts", "b.ts"], undefined],
])("in src/a.ts, %s among %j is %s", (specifier, paths, found) => {
  expect(resolverOf(emptyFiles(...paths))("src/a.ts", specifier)).toBe(found);
});

const withPaths = (paths, more = {}) => ({ compilerOptions: { paths, ...more } });
const TO_ONE = withPaths({ "@/*": ["./one/*"] });
const TO_TWO = withPaths({ "@/*": ["./two/*"] });

test.each([
  ["a wildcard", { "tsconfig.json": TO_ONE }, "one/x/b.ts"],
  ["jsconfig.json", { "jsconfig.json": TO_ONE }, "one/x/b.ts"],
  ["a wildcard with an ending", { "tsconfig.json": withPaths({ "@/*/b": ["one/*/b.ts"] }) }, "one/x/b.ts"],
  ["the first target that exists", { "tsconfig.json": withPaths({ "@/*": ["no/*", "two/*", "one/*"] }) }, "two/x/b.ts"],
  ["the longest start", { "tsconfig.json": withPaths({ "@/*": ["one/*"], "@/x/*": ["two/x/*"] }) }, "two/x/b.ts"],
  ["an exact pattern", { "tsconfig.json": withPaths({ "@/x/*": ["one/x/*"], "@/x/b": ["two/x/b"] }) }, "two/x/b.ts"],
  ["targets from baseUrl", { "tsconfig.json": withPaths({ "@/*": ["*"] }, { baseUrl: "two" }) }, "two/x/b.ts"],
  ["baseUrl alone", { "tsconfig.json": { compilerOptions: { baseUrl: "." } }, "@/x/b.ts": "" }, "@/x/b.ts"],
  ["the nearest file alone", { "tsconfig.json": TO_ONE, "app/tsconfig.json": {} }, undefined],
  [
    "a base, from its folder",
    { "app/tsconfig.json": '{ // Ours\n"extends": "../a", }', "a.json": TO_ONE },
    "one/x/b.ts",
  ],
  ["its own over its base", { "tsconfig.json": { ...TO_TWO, extends: "./a" }, "a.json": TO_ONE }, "two/x/b.ts"],
  ["the last base", { "tsconfig.json": { extends: ["./a", "./b"] }, "a.json": TO_ONE, "b.json": TO_TWO }, "two/x/b.ts"],
  ["a reference", { "tsconfig.json": { references: [{ path: "./a.json" }] }, "a.json": TO_ONE }, "one/x/b.ts"],
  [
    "a base in a package",
    { "tsconfig.json": { extends: "ours/a.json" }, "package.json": { name: "ours" }, "a.json": TO_ONE },
    "one/x/b.ts",
  ],
  [
    "bases that go round",
    { "tsconfig.json": { extends: "./a" }, "a.json": { ...TO_ONE, extends: "./tsconfig" } },
    "one/x/b.ts",
  ],
  ["nothing in a broken file", { "tsconfig.json": "[" }, undefined],
])("an alias follows %s", (_what, configs, found) => {
  const resolve = resolverOf({ ...configs, ...emptyFiles("one/x/b.ts", "two/x/b.ts") });
  expect(resolve("app/a.ts", "@/x/b")).toBe(found);
});

const CORE = emptyFiles("core/src/index.ts", "core/src/wait.ts", "core/dist/wait.js", "core/lib/plain.js");

test.each([
  ["@ours/core", {}, "core/src/index.ts"],
  ["@ours/core", { main: "dist/wait.js" }, "core/src/wait.ts"],
  ["@ours/core", { main: "lib/plain.js" }, "core/lib/plain.js"],
  ["@ours/core", { exports: "./dist/esm/wait.js" }, "core/src/wait.ts"],
  ["@ours/core", { exports: { source: "./src/wait.ts", default: "./lib/plain.js" } }, "core/src/wait.ts"],
  ["@ours/core/wait", {}, "core/src/wait.ts"],
  ["@ours/core/wait", { exports: { "./*": "./dist/*.js" } }, "core/src/wait.ts"],
  ["@ours/core/wait", { exports: { ".": "./dist/index.js" } }, undefined],
  ["#wait", { imports: { "#wait": "./dist/wait.js" } }, "core/src/wait.ts"],
  ["@ours/other", {}, undefined],
])("%s, with the manifest %j, is %s", (specifier, manifest, found) => {
  const resolve = resolverOf({ ...CORE, "core/package.json": { name: "@ours/core", ...manifest } });
  expect(resolve("core/test/a.ts", specifier)).toBe(found);
});

test("one product does not see another's packages", () => {
  const resolve = resolverOf({ "projects/a/package.json": { name: "core" }, "projects/a/index.js": "" });
  expect(resolve("projects/a/x.js", "core")).toBe("projects/a/index.js");
  expect(resolve("projects/b/x.js", "core")).toBeUndefined();
});

test("a source is found from any other by the name that it will be built to, and only while it is listed", () => {
  const path = fc
    .array(fc.constantFrom("a", "b.c", "index"), { minLength: 1, maxLength: 4 })
    .map((all) => all.join("/"));
  const property = fc.property(path, path, fc.array(path), (from, target, others) => {
    const specifier = `./${relativeLink(from, `${target}.js`)}`;
    const rest = emptyFiles(...others.filter((one) => one !== target).map((one) => `${one}.ts`));
    expect(resolverOf({ ...rest, [`${target}.ts`]: "" })(`${from}.ts`, specifier)).toBe(`${target}.ts`);
    expect(resolverOf(rest)(`${from}.ts`, specifier)).toBeUndefined();
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});
