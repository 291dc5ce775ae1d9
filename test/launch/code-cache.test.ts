// The compiled code that the launcher keeps beside the bundle.
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { openBundle } from "../../src/launch/bundle-file.js";
import { readCodeCache } from "../../src/launch/code-cache.js";
import { commandPath, PROJECT, Repo, repoWith } from "../support/repo.js";

/** An installation of its own, with no cache yet. */
function install() {
  const home = new Repo();
  cpSync(dirname(commandPath("ai")), home.path("dist"), {
    recursive: true,
    // Other tests are writing caches there.
    filter: (path) => !dirname(path).endsWith("program") || path.endsWith("program.cjs"),
  });
  for (const name of ["package.json", "node_modules"]) symlinkSync(join(PROJECT, name), home.path(name));
  const repo = repoWith({ ".ai/config.yaml": "version: 1" });
  const folder = home.path("dist/program");
  return {
    run: (name, ...args) => repo.run(process.execPath, [home.path(`dist/${name}.cjs`), ...args]),
    caches: () =>
      readdirSync(folder)
        .filter((name) => name !== "program.cjs")
        .map((name) => join(folder, name)),
  };
}

const DAMAGE = {
  "overwritten in the middle": (bytes) => bytes.fill(0xa5, 2000, bytes.length - 2000),
  "changed in one bit": (bytes) => bytes.fill(bytes[50_000] ^ 1, 50_000, 50_001),
  "cut short": (bytes) => bytes.subarray(0, Math.floor(bytes.length / 2)),
  empty: () => Buffer.alloc(0),
};

test.each(Object.keys(DAMAGE))("a cache that is %s is replaced", (kind) => {
  const { run, caches } = install();
  const expected = run("ai", "tasks").stdout;
  run("ai", "tasks");
  run("ai", "tasks");
  const [file] = caches();
  const sound = readFileSync(file);
  run("ai", "tasks");
  expect(readFileSync(file).equals(sound), "a sound cache is used, and not written again").toBe(true);

  const damaged = DAMAGE[kind](sound);
  writeFileSync(file, damaged);
  expect(run("ai", "tasks")).toMatchObject({ status: 0, stdout: expected });
  expect(readFileSync(file).equals(damaged)).toBe(false);
});

test("only a real command leaves a cache", () => {
  const { run, caches } = install();
  for (const line of ["ai tsaks", "ai tsaks --help", "ai task", "docs biuld", "docs tasks"]) run(...line.split(" "));
  expect(caches()).toEqual([]);
  run("ai", "tasks");
  run("docs", "--version");
  expect(caches()).toEqual([expect.stringContaining("/ai-tasks-"), expect.stringContaining("/docs-help-")]);
});

test("a command compiles only the part of the bundle that it imports", () => {
  const { run, caches } = install();
  run("ai", "tasks");
  const { chunks } = readCodeCache(caches()[0]);
  const bundle = openBundle(join(PROJECT, "dist/program/program.cjs"));
  const compiled = [...chunks.keys()].map((name) => bundle.read(name).source);
  expect(compiled.join("")).toContain("is not a valid event");
  // All of zod, which one careless import brings, would be 320 KB more.
  expect(compiled.join("").length).toBeLessThan(400_000);
});

test("a cache that has stopped learning still takes in the chunks of another command of its group", () => {
  const { run, caches } = install();
  for (const id of ["t1", "t2", "t3"]) run("ai", "task", "new", "A task", "--id", id);
  const before = readCodeCache(caches()[0]).chunks.size;
  run("ai", "task", "show", "t1");
  expect(readCodeCache(caches()[0]).chunks.size).toBeGreaterThan(before);
});

test("each chunk knows its line in the bundle, which a stack trace names", () => {
  const { run, caches } = install();
  run("ai", "tasks");
  const file = join(PROJECT, "dist/program/program.cjs");
  const bundle = openBundle(file);
  const lines = readFileSync(file, "latin1").split("\n");
  const chunks = [...readCodeCache(caches()[0]).chunks.keys()].map((name) => bundle.read(name));
  expect(chunks.length).toBeGreaterThan(1);
  for (const { source, line } of chunks) expect(lines[line]).toBe(source.split("\n")[0]);
});
