import { expect, test } from "vitest";
import { editYaml } from "../../../src/companion/disk/yaml-edit.js";
import { ok } from "../../support/plane.js";
import { empty } from "../../support/task-stages.js";

const BLOCK = `# Ours.\nid: t1\ntitle: 'Wait'\nrisk: low # for now\nour_key: {a: 1}\ncommands:\n  - one # first\n\n# Scope.\ntarget_files: [src/**]\n`;
const AMENDED = BLOCK.replace("risk: low", 'risk: "high"').replace("first\n", 'first\n  - "two"\n');
const json = (risk, commands) => `${JSON.stringify({ id: "t1", title: "Wait", risk, commands, ours: 1 }, null, 2)}\n`;
const crlf = (text) => text.replaceAll("\n", "\r\n");

test.each([
  ["comments and unknown keys", BLOCK, AMENDED],
  ["CRLF", crlf(BLOCK), crlf(AMENDED)],
  ["JSON", json("low", ["one"]), json("high", ["one", "two"])],
])("amend changes only the intended lines of a contract with %s", (_, before, after) => {
  const repo = empty().write({ ".ai/tasks/queue/t1/task.yaml": before });
  ok(repo, "task", "start", "t1");
  const amended = ok(repo, "task", "amend", "t1", "--risk", "high", "--command", "two", "--reason", "More", "--json");
  expect(amended.json().loosens).toEqual([]);
  expect(repo.read(".ai/tasks/active/t1/task.yaml")).toBe(after);
});

test.each([
  ["k: [a, 'b'] # c\n", "k: [a, 'b', \"x\"] # c\n"],
  ["k: [\n  a, # why\n  b, # how\n]\n", 'k: [\n  a, # why\n  b, # how\n  "x",\n]\n'],
  ["k: [\r\n  a # why\r\n]\r\n", 'k: [\r\n  a, # why\r\n  "x"\r\n]\r\n'],
  ["k: [\n  a]\n", 'k: [\n  a, "x"]\n'],
  ["k: []\n", 'k: ["x"]\n'],
  ["k:\nz: 1\n", 'k: ["x"]\nz: 1\n'],
  ["k: a\n", 'k: ["a","x"]\n'],
  ["k:\n- a", 'k:\n- a\n- "x"\n'],
  ["k:\n  - a\n  # last\nz: 1\n", 'k:\n  - a\n  - "x"\n  # last\nz: 1\n'],
  ["z: 1", 'z: 1\nk: ["x"]\n'],
])("an item is added to %j", (before, after) => {
  expect(editYaml(before, "k", ["x"])).toBe(after);
});
