// When a transferred finding leaves the register.
import { expect, test } from "vitest";
import { parseReceipt } from "../../src/parse/receipt.js";
import { surveyWork } from "../../src/render/site/tasks/work.js";
import { trackFindings } from "../../src/validate/findings.js";

const task = (id, state, events, records = {}) => ({
  id,
  state,
  contract: {},
  receipts: [],
  log: { events },
  ...records,
});

function receiptWith(fields) {
  const text = `context_items: [{ context_item_id: one, summary: No jitter, ${fields} }]`;
  return parseReceipt({ path: "receipt.qa.yaml", text, diagnostics: [] }, "giver").receipt;
}

test.each([
  ["a task under way", "taker", "active", [], true],
  ["a task that was then finished", "taker", "done", [{ type: "done", at: "3" }], false],
  ["a task that was already finished", "taker", "done", [{ type: "done", at: "1" }], true],
  ["a cancelled task", "taker", "archive", [{ type: "cancelled", at: "3" }], true],
  ["a missing task", "nobody", "done", [], true],
  ["its own task", "giver", "done", [], true],
])("a finding that went to %s", (_, target, state, events, isListed) => {
  const closing = [
    { type: "closeout", at: "2" },
    { type: "done", at: "2" },
  ];
  const giver = task("giver", "done", closing, {
    receipts: [receiptWith(`state: transferred, target_task: ${target}`)],
  });
  const { findings } = surveyWork([giver, task("taker", state, events)], () => ({}));
  expect(findings.length > 0).toBe(isListed);
});

test("a finding that was not transferred in the end has moved nowhere", () => {
  const closeout = { dispositions: [{ finding: "one", disposition: "resolved" }] };
  const [resolved] = trackFindings({ receipts: [receiptWith("state: transferred, target_task: taker")], closeout });
  const [open] = trackFindings({ receipts: [receiptWith("state: open, target_task: taker")] });
  expect([resolved.targetTask, open.targetTask]).toEqual([undefined, undefined]);
});
