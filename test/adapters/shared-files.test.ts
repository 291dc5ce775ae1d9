// Adding to a file that others also write, and taking out again.
import fc from "fast-check";
import { expect, test } from "vitest";
import { addTo, takeOut } from "../../src/adapters/shared-files.js";

const SETTINGS = { settings: { version: 1, hooks: { before: ["ours"] } } };
const LINES = { lines: ["site/", "cache/"] };

test("settings keep a file's comments, indent, line ends and byte-order mark", () => {
  const before = '\ufeff{\r\n\t// Theirs\r\n\t"version": 2,\r\n\t"hooks": { "before": ["theirs"] },\r\n}';
  const { text, added } = addTo(before, SETTINGS);
  expect(text).toBe(before.replace('["theirs"]', '["ours","theirs"]'));
  expect(takeOut(text, added)).toBe(before);
  expect(addTo('{\r\n\t"a": 1\r\n}', { settings: { b: [2] } }).text).toBe(
    '{\r\n\t"b": [\r\n\t  2\r\n\t],\r\n\t"a": 1\r\n}',
  );
});

test.each([
  ["[]", "it is not a JSON object"],
  ['{"hooks": []}', 'its "hooks" is not an object'],
  ['{"hooks": {"before": 1}}', 'its "hooks.before" is not an array'],
])("%s cannot take our settings", (text, message) => {
  expect(() => addTo(text, SETTINGS)).toThrow(new SyntaxError(message));
});

test.each([SETTINGS, LINES])("a file that we began for %j goes, and an empty one that was there stays", (wanted) => {
  const begun = addTo(undefined, wanted);
  expect(takeOut(begun.text, begun.added)).toBeUndefined();
  const filled = addTo("", wanted);
  expect(takeOut(filled.text, filled.added)).toBeDefined();
});

test("a file that we began keeps its version once it holds another's hook", () => {
  const { text, added } = addTo(undefined, SETTINGS);
  const left = takeOut(text.replace('"ours"', '"theirs", "ours"'), added);
  expect(JSON.parse(left)).toEqual({ version: 1, hooks: { before: ["theirs"] } });
});

test("a line that is there in another spelling is not added", () => {
  expect(addTo("/site\r\n", LINES).text).toBe("/site\r\ncache/\r\n");
});

test("taking our lines from between others does not join those", () => {
  const { text, added } = addTo("first", LINES);
  expect(takeOut(`${text}last\n`, added)).toBe("first\nlast\n");
});

test("lines go into any file, and come out leaving its bytes", () => {
  const lines = fc.array(fc.constantFrom("dist", "", "# note", "site/"), { maxLength: 4 });
  const property = fc.property(lines, fc.constantFrom("\n", "\r\n"), (theirs, lineEnd) => {
    const before = theirs.join(lineEnd);
    const { text, added } = addTo(before, LINES);
    expect(text.split(/\r?\n/)).toEqual(expect.arrayContaining(LINES.lines));
    expect(addTo(text, LINES).text).toBe(text);
    expect(takeOut(text, added)).toBe(before);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test("settings go into any JSON object, and come out leaving its bytes", () => {
  const ours = { version: 1, hooks: { a: [{ ours: 1 }], b: [{ ours: 2 }, { ours: 3 }] } };
  const hooks = fc.record(
    { a: fc.array(fc.nat(), { maxLength: 2 }), b: fc.constant([]), c: fc.string() },
    { requiredKeys: [] },
  );
  const theirs = fc.record({ hooks, version: fc.nat(2), other: fc.string() }, { requiredKeys: [] });
  const property = fc.property(theirs, fc.constantFrom(0, 2, "\t"), (value, indent) => {
    const before = JSON.stringify(value, null, indent);
    const { text, added } = addTo(before, { settings: ours });
    expect(JSON.parse(text)).toMatchObject({
      ...value,
      hooks: { ...value.hooks, a: [{ ours: 1 }, ...(value.hooks?.a ?? [])], b: expect.arrayContaining(ours.hooks.b) },
    });
    expect(addTo(text, { settings: ours }).text).toBe(text);
    expect(takeOut(text, added)).toBe(before);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
