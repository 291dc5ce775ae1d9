// What may be done to each generated file.
import fc from "fast-check";
import { expect, test } from "vitest";
import { reconcile, writes } from "../../src/adapters/reconcile.js";
import { sha256 } from "../../src/parse/source.js";

const whole = (text) => ({ source: "source.md", content: Buffer.from(text) });
const written = (text) => ({ path: "file", sha256: sha256(text), command: "ai sync" });

/** The step for one file. `found` is its text, "link", or undefined. */
function stepFor(found, wanted, entry) {
  const files = new Map(wanted ? [["file", wanted]] : []);
  const look = () => (found === undefined || found === "link" ? found : Buffer.from(found));
  const [step] = reconcile(files, entry ? [entry] : [], look, "ai sync");
  return step;
}

test.each([
  // On disk, wanted, written by us before: the action, and the text that the manifest then records.
  [undefined, "new\n", undefined, "create", "new\n"],
  [undefined, "new\n", "old\n", "create", "new\n"],
  ["old\n", "new\n", "old\n", "update", "new\n"],
  ["old\r\n", "new\n", "old\n", "update", "new\n"],
  ["new\r\n", "new\n", "old\n", "keep", "new\n"],
  ["new\n", "new\n", undefined, "keep", "new\n"],
  ["edited\n", "new\n", "old\n", "spare", "old\n"],
  ["theirs\n", "new\n", undefined, "spare", undefined],
  ["link", "new\n", "old\n", "spare", undefined],
  ["old\n", undefined, "old\n", "remove", undefined],
  ["edited\n", undefined, "old\n", "release", undefined],
  ["link", undefined, "old\n", "release", undefined],
  [undefined, undefined, "old\n", "keep", undefined],
])("found %j, wanted %j, written %j: %s", (found, wanted, old, action, recorded) => {
  const step = stepFor(found, wanted && whole(wanted), old && written(old));
  expect(step.action).toBe(action);
  expect(step.entry).toEqual(recorded && written(recorded));
});

const hooks = (...list) => ({ source: "tool", settings: { hooks: list } });

test("our new settings replace our old ones in a shared file, and the others stay", () => {
  const first = stepFor('{"hooks":["theirs"]}', hooks("old"));
  const second = stepFor(String(first.after), hooks("new"), first.entry);
  expect(String(second.after)).toBe('{"hooks":["new","theirs"]}');
  expect(String(stepFor(String(second.after), undefined, second.entry).after)).toBe('{"hooks":["theirs"]}');
});

test("our part of a shared file stays where somebody has moved it", () => {
  const { entry } = stepFor('{"hooks":["theirs"]}', hooks("ours"));
  expect(stepFor('{"hooks":["theirs","ours"]}', hooks("ours"), entry)).toEqual({ path: "file", action: "keep", entry });
});

test("a shared file that is not JSON is spared, and our entry for it is kept", () => {
  const { entry } = stepFor("{}", hooks("ours"));
  expect(stepFor("{ broken", hooks("ours"), entry)).toMatchObject({
    action: "spare",
    why: "it is not a JSON object",
    entry,
  });
});

test("in any history of syncs and hand edits, no hand edit is lost and a second sync does nothing", () => {
  const sync = fc.record({ wanted: fc.constantFrom("one\n", "two\n", undefined) });
  const edit = fc.record({ byHand: fc.constantFrom("mine\n", undefined) });
  const property = fc.property(fc.array(fc.oneof(sync, edit), { maxLength: 10 }), (history) => {
    const file = { text: undefined, entry: undefined };
    for (const event of history) {
      if ("byHand" in event) {
        file.text = event.byHand;
        continue;
      }
      const wanted = event.wanted && whole(event.wanted);
      const step = stepFor(file.text, wanted, file.entry);
      const expected = file.text === "mine\n" ? file.text : event.wanted;
      if (step && writes(step)) file.text = step.after?.toString();
      file.entry = step?.entry;
      expect(file.text).toBe(expected);
      const again = stepFor(file.text, wanted, file.entry);
      expect(again !== undefined && writes(again)).toBe(false);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
