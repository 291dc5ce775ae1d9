// A record that breaks its schema still shows all that it says.
import { expect, test } from "vitest";
import { parseContractText } from "../../src/parse/contract.js";
import { parseEvidence } from "../../src/parse/evidence.js";
import { parseReceipt } from "../../src/parse/receipt.js";

const source = (path, ...lines) => ({ path, text: lines.join("\n"), diagnostics: [] });

test("a contract keeps its unknown keys, and not its own status", () => {
  const text = "id: t1\ntitle: [One, two]\nstatus: QUEUED\nteam: { name: core }\ndepends_on:\n  - t2\n  - t3";
  const { contract, relations, diagnostics } = parseContractText(text, "t1");
  expect(contract).toMatchObject({ title: "One, two", risk: undefined, extras: [["team", "name: core"]] });
  expect(relations.map(({ target, line }) => `${target} ${line}`)).toEqual(["t2 6", "t3 7"]);
  expect(diagnostics.map(({ message }) => message)).toEqual([
    '"title" must be text, but is a list.',
    '"risk" is missing.',
  ]);
});

test("an older receipt is read by its older keys, and is not valid", () => {
  const older = source(
    "receipt.qa.2.yaml",
    "tool: Codex",
    "actor: { name: Ann }",
    "decision: Accept",
    "gates: [{ command: make, status: PASS, detail: quick }, { result: fail, status: pass }]",
    "context_items: [{ kind: blocking, summary: Slow }]",
  );
  expect(parseReceipt(older, "t1").receipt).toMatchObject({
    validity: "invalid",
    role: "qa",
    number: 2,
    tool: "codex",
    status: "accept",
    gates: [
      { command: "make", result: "pass", notes: "quick", extras: [] },
      { result: "fail", extras: [["status", "pass"]] },
    ],
    findings: [{ id: "receipt.qa.2.yaml-item-1", type: "finding", blocking: true, summary: "Slow" }],
    extras: [["actor.name", "Ann"]],
  });
});

test("an evidence item has the position of its own file's path", () => {
  const set = source("evidence.yaml", "items:", "  - Only a claim", "  - artifact:", "      path: a.png");
  expect(parseEvidence(set, "t1").evidence).toMatchObject([
    { id: "item-1", claim: "Only a claim", artifact: undefined },
    { id: "item-2", artifact: { path: "a.png", line: 4, column: 13 } },
  ]);
});
