// The review history of a finished task: schema 1 receipts, an evidence set and a closeout.
import { createHash } from "node:crypto";
import type { PlaneFile } from "../files.js";
import { at } from "./random.js";
import type { Text } from "./text.js";

export interface PlannedTask {
  readonly id: string;
  readonly acceptance: readonly string[];
}

type Status = "ready" | "accept" | "revise";
type Receipt = ReturnType<typeof receipt>;

const environment = { os: "Linux", arch: "x86_64", device: "build-host" };
const commit = (label: string) => createHash("sha256").update(label).digest("hex").slice(0, 40);
const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

function receipt(text: Text, task: PlannedTask, round: number, status: Status) {
  const role = status === "ready" ? "executor" : "qa";
  const tool = role === "executor" ? "codex" : "claude";
  const id = `${task.id}-${role}-${round}`;
  return {
    schema_version: 1,
    receipt_id: id,
    task_id: task.id,
    role,
    sequence: role === "executor" ? { attempt: round } : { round },
    actor: { name: role, family: tool, tool, model: "standard", reasoning: "high" },
    revision: {
      base_commit: commit(`${task.id} base`),
      head_commit: commit(`${task.id} ${round}`),
      diff: `${text.between(1, 9)} files changed`,
    },
    environment,
    decision: { status, outcome: text.prose(1, 2) },
    gates: [
      {
        gate_id: "tests",
        command: "npm test",
        result: status === "revise" ? "fail" : "pass",
        evidence_refs: ["test-run"],
      },
    ],
    evidence_refs: ["test-run"],
    context_items: text.some(1, 3, (index) => ({
      context_item_id: `${id}-item-${index + 1}`,
      type: text.pick(["finding", "risk", "observation"]),
      blocking: status === "revise" && index === 0,
      severity: text.pick(["high", "medium", "low"]),
      summary: text.prose(1, 3),
      state: "open",
      source_receipt_id: id,
    })),
    notes: text.some(1, 3, text.sentence),
  };
}

function evidenceSet(text: Text, task: PlannedTask) {
  const item = {
    evidence_id: "test-run",
    kind: "generated-result",
    role: "acceptance",
    storage: "regenerable",
    availability: "available",
    producer: { command: "npm test", environment },
    claim: text.sentence(),
    acceptance_links: task.acceptance.slice(0, 1),
    accessibility_text: text.sentence(),
  };
  return { schema_version: 1, evidence_set_id: `${task.id}-evidence`, task_id: task.id, items: [item] };
}

function closeout(text: Text, task: PlannedTask, receipts: readonly Receipt[]) {
  return {
    schema_version: 1,
    closeout_id: `${task.id}-closeout`,
    task_id: task.id,
    accepted_receipt_id: at(receipts, receipts.length - 1).receipt_id,
    receipt_events: receipts.map(({ receipt_id }) => receipt_id),
    context_dispositions: receipts
      .flatMap(({ context_items }) => context_items)
      .map(({ context_item_id, source_receipt_id }) => ({
        context_item_id,
        source_receipt_id,
        disposition: "resolved",
        rationale: text.sentence(),
      })),
    closed_by: "owner",
    closed_at: "2026-01-01T00:00:00Z",
  };
}

export function* recordFiles(text: Text, task: PlannedTask, folder: string): Generator<PlaneFile> {
  const rounds = text.between(1, 2);
  const receipts: Receipt[] = [];
  for (let round = 1; round <= rounds; round++) {
    const last = round === rounds;
    const attempt = receipt(text, task, round, "ready");
    const review = receipt(text, task, round, last ? "accept" : "revise");
    const attemptFile = last ? "receipt.executor.yaml" : `receipt.executor.attempt-${round}.yaml`;
    const reviewFile = last ? "receipt.qa.yaml" : `receipt.qa.round-${round}.yaml`;
    yield [`${folder}/${attemptFile}`, json(attempt)];
    yield [`${folder}/${reviewFile}`, json(review)];
    receipts.push(attempt, review);
  }
  yield [`${folder}/evidence.yaml`, json(evidenceSet(text, task))];
  yield [`${folder}/task-closeout.yaml`, json(closeout(text, task, receipts))];
}
