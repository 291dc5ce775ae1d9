// Following files through moves that no closing records.
import { expect, test } from "vitest";
import { blobOfText } from "../../src/validate/trail/moves.js";
import { findGoneFiles } from "../../src/validate/trail/rounds.js";
import { followTrail } from "../../src/validate/trail/trail.js";
import { readerOf } from "./in-memory.js";

const blob = (text) => text && blobOfText(Buffer.from(text), "sha1");
const version = (text) => text && `100644 ${blob(text)}`;
/** Each change is a path, with its text before and after. */
const done = (...changes) => ({
  type: "done",
  files: changes.map(([path, before, after]) => ({ path, before: version(before), after: version(after) })),
});
const logged = (type, ...files) => ({
  type,
  work: { files: files.map(([path, text]) => ({ path, blob: blob(text) })) },
});
const STARTED = { type: "started", pins: {} };

/** The tasks of each present file, by their numbers, each with how its move is known. */
function tasksOfFiles(logs, files) {
  const tasks = logs.map((events, id) => ({
    id,
    state: events.at(-1).type === "cancelled" ? "archive" : "done",
    log: { events: events.map((event) => ({ ...event, at: `${id}` })) },
  }));
  const goneFiles = findGoneFiles(tasks, (path) => path in files);
  const { ofFile } = followTrail({ tasks, goneFiles }, Object.keys(files), readerOf(files));
  const describe = ({ round, movedSince = "" }) => `${round.task.id}${movedSince}`;
  return Object.keys(files).map((path) => (ofFile.get(path) ?? []).map(describe).join(" "));
}

const EDITS_A = [done(["a.js", "1", "2"])];

test.each([
  ["a task moves it", [[done(["a.js", "2", ""], ["b.js", "", "2"])]], { "b.js": "9" }, ["0content 1"]],
  ["an active task moves it", [[logged("run", ["a.js", ""], ["b.js", "2"])]], { "b.js": "2" }, ["0content 1"]],
  ["a task moves and edits it", [[done(["a.js", "2", ""], ["x/a.js", "", "3"])]], { "x/a.js": "3" }, ["0name 1"]],
  ["a task deletes it", [[done(["a.js", "2", ""], ["b.js", "", "3"])]], { "b.js": "3", "x/a.js": "2" }, ["1", ""]],
  ["a cancelled task moved it", [[logged("cancelled", ["a.js", ""], ["b.js", "2"])]], { "a.js": "2" }, ["0 1"]],
  ["it moves twice by hand", [[done(["b.js", "2", "3"])]], { "c.js": "3" }, ["0content 1content"]],
  ["it is moved and edited by hand", [], { "x/a.js": "3" }, ["0name"]],
  ["two files have its content", [], { "b.js": "2", "c.js": "2" }, ["", ""]],
  ["two files have its name", [], { "x/a.js": "3", "y/a.js": "4" }, ["", ""]],
])("an edited file, after %s", (_, later, files, expected) => {
  expect(tasksOfFiles([EDITS_A, ...later], files)).toEqual(expected);
});

test("a namesake in another folder is a lost file only if a task added it", () => {
  const edit = [done(["en/a.js", "1", "2"])];
  const files = { "ja/a.js": "3" };
  expect(tasksOfFiles([edit], files)).toEqual([""]);
  expect(tasksOfFiles([edit, [logged("run", ["en/a.js", ""], ["ja/a.js", "3"])]], files)).toEqual(["1"]);
  expect(tasksOfFiles([edit, [done(["en/a.js", "2", ""], ["ja/a.js", "", "3"])]], files)).toEqual(["0name 1"]);
});

test.each(["index.ts", "README.md", "page.tsx", "SKILL.md"])("a name as common as %s shows no move", (name) => {
  expect(tasksOfFiles([[done([`x/${name}`, "1", "2"])]], { [name]: "3" })).toEqual([""]);
});

test("a file that was there beside a lost one is not that file", () => {
  expect(tasksOfFiles([[done(["x/a.js", "7", "8"])], EDITS_A], { "x/a.js": "8" })).toEqual(["0"]);
});

test("a task keeps the files of work that was merged, and not those that it undid after reopening", () => {
  const again = done(["b.js", "1", "2"]);
  const files = { "a.js": "2", "b.js": "2" };
  expect(tasksOfFiles([[...EDITS_A, STARTED, again]], files)).toEqual(["0", "0"]);
  expect(tasksOfFiles([[...EDITS_A, { type: "reopened" }, again]], files)).toEqual(["", "0"]);
});

test("a text has git's id for it, with either kind of line end", () => {
  expect(["hello\n", "hello\r\n"].map(blob)).toEqual(["ce013625030b", "ce013625030b"]);
});
