// A receipt file to a receipt, whether or not it follows the schema. The `undeclared` keys are those of older receipts.
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { Extra } from "../model/document.js";
import { lineIndex } from "../model/line-index.js";
import { baseName } from "../model/paths.js";
import type { ClaimedGate, Finding, Receipt } from "../model/records.js";
import {
  type ContextItemShape,
  executorReceiptSchema,
  type GateShape,
  qaReceiptSchema,
  type ReceiptShape,
} from "../model/schemas/records.js";
import type { Source } from "../model/source.js";
import { recordHashes } from "./data-hash.js";
import { Fields } from "./fields.js";
import { checkRecord } from "./schema-check.js";
import { sha256 } from "./source.js";
import { parseYaml } from "./yaml.js";

export const DRAFT_MARK = "fill-me";

const ROLES = ["executor", "qa"] as const;

function readGate(fields: Fields<GateShape>): ClaimedGate {
  return {
    id: fields.text("gate_id"),
    command: fields.text("command", "gate_id"),
    result: fields.word("result") ?? fields.undeclared.word("status"),
    notes: fields.text("notes") ?? fields.undeclared.text("detail"),
    evidence: fields.texts("evidence_refs"),
    extras: fields.extras(),
  };
}

function readFinding(fields: Fields<ContextItemShape>, fallbackId: string): Finding {
  const type = fields.word("type") ?? fields.undeclared.word("kind");
  const typeSaysIfBlocking = type === "blocking" || type === "nonblocking";
  const state = fields.word("state");
  fields.skip("source_receipt_id");
  return {
    id: fields.text("context_item_id") ?? fallbackId,
    type: typeSaysIfBlocking ? "finding" : type,
    blocking: fields.word("blocking") === "true" || type === "blocking",
    severity: fields.word("severity"),
    summary: fields.text("summary") ?? "",
    state,
    locations: fields.texts("locations"),
    evidence: fields.texts("evidence_refs"),
    resolution: fields.text("resolution"),
    owner: fields.text("owner"),
    targetTask: state === "transferred" ? fields.text("target_task") : undefined,
    extras: fields.extras(),
  };
}

/** The role that the receipt states, or else the one in its file's name. */
function readRole(fields: Fields<ReceiptShape>, file: string): Receipt["role"] {
  const stated = fields.word("role");
  return ROLES.find((role) => role === stated) ?? ROLES.find((role) => file.toLowerCase().includes(role));
}

/** The attempt or round that the receipt states, or else the number that ends its file's name. */
function readNumber(fields: Fields<ReceiptShape>, file: string): number | undefined {
  const stated = fields.part("sequence").text("attempt", "round");
  const number = Number(stated ?? /(\d+)\.ya?ml$/.exec(file)?.[1]);
  return Number.isInteger(number) ? number : undefined;
}

function readReceipt(fields: Fields<ReceiptShape>, file: string): Omit<Receipt, "hash" | "dataHash" | "validity"> {
  const actor = fields.part("actor", "tool");
  const revision = fields.part("revision");
  const decision = fields.part("decision", "status");
  const contextItems = fields.each("context_items", "summary");
  const id = fields.text("receipt_id") ?? file;
  fields.skip("schema_version", "task_id");
  return {
    file,
    id,
    role: readRole(fields, file),
    number: readNumber(fields, file),
    tool: actor.word("tool") ?? fields.undeclared.word("tool"),
    family: actor.word("family"),
    model: actor.text("model"),
    sessionId: actor.text("session_id") ?? fields.undeclared.text("session_id"),
    base: revision.text("base_commit"),
    head: revision.text("head_commit"),
    fingerprint: revision.text("diff_fingerprint"),
    status: decision.word("status"),
    outcome: decision.text("outcome"),
    gates: fields.each("gates", "command").map(readGate),
    findings: contextItems.map((item, index) => readFinding(item, `${id}-item-${index + 1}`)),
    evidence: fields.texts("evidence_refs"),
    notes: fields.texts("notes"),
    knowledge: fields.texts("knowledge_to_capture"),
    extras: fields.extras(),
  };
}

/** A receipt that does not parse is shown as it was written, less its session's id. */
const asWritten = (text: string): Extra => ["text", text.replace(/(session_id"?\s*:).*/gi, "$1 …")];

/** `logged` are the hashes that the task's log names. */
export function parseReceipt(
  source: Source,
  taskId: string,
  logged?: ReadonlySet<string>,
): { receipt: Receipt; diagnostics: readonly Diagnostic[] } {
  const { path, text } = source;
  const yaml = parseYaml(text);
  const stated = readReceipt(new Fields<ReceiptShape>(yaml.value), baseName(path));
  const extras = yaml.error ? [...stated.extras, asWritten(text)] : stated.extras;

  const unfilled = text.indexOf(DRAFT_MARK);
  if (unfilled >= 0) {
    const message = `The receipt still holds "${DRAFT_MARK}", so it is a draft and counts for nothing.`;
    // The mark may be in a comment, which must not make a logged receipt a draft unnoticed.
    const hash = sha256(text);
    return {
      receipt: { ...stated, extras, hash, dataHash: hash, validity: "draft" },
      diagnostics: [diagnostic("receipt-draft", path, lineIndex(text)(unfilled), message, "Fill it in, or delete it.")],
    };
  }
  const schema = stated.role === "qa" ? qaReceiptSchema : executorReceiptSchema;
  const diagnostics = checkRecord(source, yaml, schema, "receipt-invalid", taskId);
  const validity = diagnostics.length > 0 ? "invalid" : "valid";
  return { receipt: { ...stated, extras, ...recordHashes(yaml, logged), validity }, diagnostics };
}
