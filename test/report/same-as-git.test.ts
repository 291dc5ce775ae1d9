// For seeded changes of every kind, a report's diff is git's, apart from its marks.
import { chmodSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { textOf } from "../support/site.js";
import { begin, planeStage } from "../support/stages.js";
import { exported, factsOf, fileOf, linesIn } from "./report.js";

const FOLDER = "src/retry/made";
const FILES = 60;
const SECRET = /Leak\d+x\d+/g;

/** Each line is unlike every other, so that only one diff is right. Text is held as Latin-1: a character is a byte. */
const LINES = [
  (id) => `step("${id}");`,
  (id) => `  go("/home/user${id}/page", "/Users/n${id}");`,
  (id) => `max_token = 9${id.replace("x", "000")}`,
  (id) => `send(n${id}, { credentials: "include" });`,
  (id) => `password   = "Leak${id}";`,
  (id) => `<a href="#">&amp; ${id}</a>`,
  (id) => `// caf\xc3\xa9 ${id}`,
];
const ODD_LINES = [(id) => `// caf\xe9 ${id}`, (id) => `// \xe2\x82 \xff ${id}`];

const plans = fc.record({
  fate: fc.constantFrom("edit", "edit", "add", "delete", "rename", "rename and edit", "mode"),
  kinds: fc.array(fc.nat(), { minLength: 30, maxLength: 50 }),
  edits: fc.array(fc.record({ at: fc.nat(), removed: fc.nat(2), added: fc.array(fc.nat(), { maxLength: 2 }) }), {
    minLength: 1,
    maxLength: 3,
  }),
  isLatin1: fc.boolean(),
  lineEnd: fc.constantFrom("\n", "\n", "\r\n"),
  endsOld: fc.boolean(),
  endsNew: fc.boolean(),
  becomesExecutable: fc.boolean(),
});

function versionsOf(plan, file) {
  const makers = plan.isLatin1 ? [...LINES, ...ODD_LINES] : LINES;
  let made = 0;
  const line = (kind) => makers[kind % makers.length](`${file}x${made++}`);
  const oldLines = plan.kinds.map(line);
  const newLines = [...oldLines];
  for (const { at, removed, added } of plan.edits) newLines.splice(at % newLines.length, removed, ...added.map(line));
  const bytes = (lines, ends) => Buffer.from(lines.join(plan.lineEnd) + (ends ? plan.lineEnd : ""), "latin1");
  const before = bytes(oldLines, plan.endsOld);
  const isEdited = plan.fate !== "rename" && plan.fate !== "mode";
  return { before, after: isEdited ? bytes(newLines, plan.endsNew) : before };
}

function repositoryFor(seed) {
  const files = fc.sample(plans, { seed, numRuns: FILES }).map((plan, at) => ({
    ...plan,
    ...versionsOf(plan, at),
    oldPath: `${FOLDER}/old${at}.js`,
    path: `${FOLDER}/${plan.fate.startsWith("rename") ? "new" : "old"}${at}.js`,
  }));
  const existing = files.filter(({ fate }) => fate !== "add");
  const stage = planeStage("work", (main) => {
    for (const { oldPath, before } of existing) main.write({ [oldPath]: before });
  });
  const repo = begin(stage, "low");
  for (const { oldPath } of existing) repo.write({ [oldPath]: null });
  for (const { fate, path, after, becomesExecutable } of files.filter(({ fate }) => fate !== "delete")) {
    repo.write({ [path]: after });
    if (becomesExecutable || fate === "mode") chmodSync(repo.path(path), 0o755);
  }
  return repo.commit();
}

function parseGitFile(section) {
  const [header, ...hunks] = section.split(/^(?=@@ )/m);
  const [, from, path] = /^a\/(\S+) b\/(\S+)/.exec(header);
  const statuses = { "new file": "added", "deleted file": "deleted", "rename from": "renamed" };
  return {
    path,
    from,
    status: statuses[/^(?:new file|deleted file|rename from)/m.exec(header)?.[0]] ?? "modified",
    modeChanges: header.includes("\nold mode"),
    hunks: hunks.map((hunk) => {
      const [range, ...lines] = hunk.slice(0, -1).split("\n");
      const [, oldStart, newStart] = /-(\d+)\S* \+(\d+)/.exec(range);
      // Git numbers an empty side from 0.
      return { oldStart: Number(oldStart) || 1, newStart: Number(newStart) || 1, lines };
    }),
  };
}

function gitDiff(repo) {
  repo.git("diff", "--find-renames", "--output=.git/made.diff", "main", "HEAD", "--", FOLDER);
  const output = readFileSync(repo.path(".git/made.diff"), "latin1");
  return output
    .split(/^diff --git /m)
    .slice(1)
    .map(parseGitFile);
}

/** A report's line as bytes again. */
const bytesOf = (line) =>
  Buffer.from(line)
    .toString("latin1")
    .replace(/\[byte (\w\w)\]/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

const byPath = (left, right) => left.path.localeCompare(right.path);
const allLines = (files) => files.flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines));
const mapLines = (files, change) =>
  files.map((file) => ({ ...file, hunks: file.hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map(change) })) }));

test.each([1, 2, 3])("seed %i: the report has git's files, hunks and lines", (seed) => {
  const repo = repositoryFor(seed);
  const fromGit = gitDiff(repo).sort(byPath);
  const files = factsOf(repo, "t1").tasks[0].files.filter(({ path }) => path.startsWith(FOLDER));
  const reported = files.sort(byPath).map(({ path, rename, status, remarks, hunks }) => ({
    path,
    from: rename?.from ?? path,
    status,
    modeChanges: remarks.some((remark) => remark.includes("mode changes")),
    hunks: hunks.map(({ oldStart, newStart, lines }) => ({ oldStart, newStart, lines })),
  }));
  expect(new Set(fromGit.map(({ status }) => status)).size).toBe(4);
  expect(mapLines(reported, (line) => bytesOf(line).replace(/\[redacted \d+\]/g, "?"))).toEqual(
    mapLines(fromGit, (line) => line.replace(SECRET, "?")),
  );

  // Each secret has one mark, and each mark one secret.
  const secrets = allLines(fromGit).join().match(SECRET);
  const marks = allLines(reported)
    .join()
    .match(/\[redacted \d+\]/g);
  const firstPlaces = (list) => list.map((item) => list.indexOf(item));
  expect(firstPlaces(marks)).toEqual(firstPlaces(secrets));

  const html = exported(repo, "t1");
  const squeezed = (line) => line.replace(/U\+000D|\s+/g, "");
  for (const file of files) {
    const lines = allLines([file]);
    const drawn = fileOf(html, file.path);
    expect(linesIn(drawn, "ins").map(squeezed)).toEqual(lines.filter((line) => line[0] === "+").map(squeezed));
    expect(linesIn(drawn, "del").map(squeezed)).toEqual(lines.filter((line) => line[0] === "-").map(squeezed));
    expect(textOf(drawn).includes("is redacted")).toBe(lines.join().includes("[redacted"));
  }
});
