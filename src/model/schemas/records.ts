// The schemas of receipts, evidence sets and closeouts.
import * as z from "zod/mini";
import { DISPOSITIONS, EVIDENCE_KINDS, FINDING_SEVERITIES } from "../records.js";
import { anything, choice, filled, list, maybe, text, texts, wholeNumber } from "./field-types.js";
import type { ShapeOf } from "./fields.js";

const EXECUTOR_STATUSES = ["ready", "blocked", "revision_required"] as const;
const QA_STATUSES = ["accept", "revise", "reject"] as const;

const EVIDENCE_ROLES = ["acceptance", "supporting", "diagnostic"] as const;

const version = z.pipe(wholeNumber, z.literal(1));
const environment = z.strictObject({ os: text, arch: text, device: text, toolchain: anything });

const gate = z.strictObject({
  gate_id: filled,
  command: text,
  result: choice(["pass", "fail", "skipped"]),
  evidence_refs: texts,
  notes: maybe(texts),
});

const contextItem = z.strictObject({
  context_item_id: filled,
  type: choice(["finding", "risk", "limitation", "observation", "follow-up", "decision"]),
  blocking: z.boolean(),
  severity: choice(FINDING_SEVERITIES),
  summary: filled,
  state: choice(["open", ...DISPOSITIONS]),
  source_receipt_id: maybe(text),
  locations: anything,
  evidence_refs: maybe(texts),
  resolution: maybe(text),
  owner: maybe(text),
  target_task: maybe(text),
  related_context_item_id: maybe(text),
});

function receiptOf<Sequence extends z.core.$ZodShape>(role: string, sequence: Sequence, statuses: readonly string[]) {
  return z.strictObject({
    schema_version: version,
    receipt_id: filled,
    task_id: filled,
    role: choice([role]),
    sequence: z.strictObject(sequence),
    actor: z.strictObject({
      name: text,
      family: text,
      tool: filled,
      model: text,
      reasoning: text,
      session_id: maybe(text),
    }),
    revision: z.strictObject({ base_commit: text, head_commit: text, diff: text, diff_fingerprint: maybe(text) }),
    environment,
    decision: z.strictObject({ status: choice(statuses), outcome: filled }),
    gates: list(gate),
    evidence_refs: texts,
    context_items: list(contextItem),
    notes: maybe(texts),
    knowledge_to_capture: anything,
    review_independence: anything,
  });
}

export const executorReceiptSchema = receiptOf("executor", { attempt: wholeNumber }, EXECUTOR_STATUSES);
export const qaReceiptSchema = receiptOf("qa", { round: wholeNumber }, QA_STATUSES);

const evidenceItem = z.strictObject({
  evidence_id: filled,
  kind: choice(EVIDENCE_KINDS),
  role: choice(EVIDENCE_ROLES),
  storage: choice(["committed", "regenerable", "external"]),
  availability: choice(["available", "unavailable", "expired"]),
  artifact: maybe(
    z.strictObject({
      path: maybe(text),
      media_type: maybe(text),
      sha256: maybe(text),
      width: maybe(wholeNumber),
      height: maybe(wholeNumber),
      variant: maybe(text),
      theme: maybe(text),
      locale: maybe(text),
      route: maybe(text),
    }),
  ),
  test: maybe(filled),
  producer: z.strictObject({ command: text, environment }),
  claim: filled,
  acceptance_links: texts,
  accessibility_text: text,
  inspection: anything,
  coverage: anything,
  notes: anything,
});

/** Version 2 adds `test`. A set is written with it only once it has such an item. */
export const evidenceSchema = z.strictObject({
  schema_version: z.pipe(wholeNumber, z.literal([1, 2])),
  evidence_set_id: filled,
  task_id: filled,
  items: list(evidenceItem),
});

const disposition = z.strictObject({
  context_item_id: filled,
  source_receipt_id: filled,
  disposition: choice(DISPOSITIONS),
  rationale: filled,
  owner: maybe(text),
  target_task: maybe(text),
  target_context_item_id: maybe(text),
  superseded_by: maybe(text),
});

export const closeoutSchema = z.strictObject({
  schema_version: version,
  closeout_id: filled,
  task_id: filled,
  accepted_receipt_id: filled,
  receipt_events: texts,
  context_dispositions: list(disposition),
  closed_by: filled,
  closed_at: filled,
  notes: anything,
});

/** Has the keys of both roles' receipts. */
export type ReceiptShape = ShapeOf<typeof executorReceiptSchema> & ShapeOf<typeof qaReceiptSchema>;
export type GateShape = z.output<typeof gate>;
export type ContextItemShape = z.output<typeof contextItem>;
export type EvidenceSetShape = ShapeOf<typeof evidenceSchema>;
export type EvidenceItemShape = z.output<typeof evidenceItem>;
export type CloseoutShape = ShapeOf<typeof closeoutSchema>;
export type DispositionShape = z.output<typeof disposition>;
