// A receipt file to a receipt, whether or not it follows the schema.
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { lineIndex } from "../model/line-index.js";
import { baseName } from "../model/paths.js";
import type { ClaimedGate, Finding, Receipt } from "../model/records.js";
import { executorReceiptSchema, qaReceiptSchema } from "../model/schemas/records.js";
import type { Source } from "../model/source.js";
import { Fields } from "./fields.js";
import { checkRecord } from "./record-check.js";
import { sha256 } from "./source.js";
import { parseYaml } from "./yaml.js";

export const DRAFT_MARK = "fill-me";

function readGate(fields: Fields): ClaimedGate {
  return {
    id: fields.text("gate_id"),
    command: fields.text("command", "gate_id"),
    result: fields.word("result", "status"),
    notes: fields.text("notes", "detail"),
    evidence: fields.texts("evidence_refs"),
    extras: fields.extras(),
  };
}

function readFinding(fields: Fields, fallbackId: string): Finding {
  const type = fields.word("type", "kind");
  const gradesOnly = type === "blocking" || type === "nonblocking";
  fields.skip("source_receipt_id");
  return {
    id: fields.text("context_item_id") ?? fallbackId,
    type: gradesOnly ? "finding" : type,
    blocking: fields.word("blocking") === "true" || type === "blocking",
    severity: fields.word("severity"),
    summary: fields.text("summary") ?? "",
    state: fields.word("state"),
    locations: fields.texts("locations"),
    evidence: fields.texts("evidence_refs"),
    resolution: fields.text("resolution"),
    owner: fields.text("owner"),
    extras: fields.extras(),
  };
}

function readReceipt(fields: Fields, file: string): Omit<Receipt, "hash" | "validity"> {
  const [actor, revision, decision, sequence] = [
    fields.part("actor", "tool"),
    fields.part("revision"),
    fields.part("decision", "status"),
    fields.part("sequence"),
  ];
  const said = fields.word("role");
  const role =
    (["executor", "qa"] as const).find((known) => said === known) ??
    (["executor", "qa"] as const).find((known) => file.toLowerCase().includes(known));
  const id = fields.text("receipt_id") ?? file;
  const number = Number(sequence.text("attempt", "round") ?? /(\d+)\.ya?ml$/.exec(file)?.[1]);
  fields.skip("schema_version", "task_id");
  return {
    file,
    id,
    role,
    number: Number.isInteger(number) ? number : undefined,
    tool: actor.word("tool") ?? fields.word("tool"),
    family: actor.word("family"),
    model: actor.text("model"),
    sessionId: actor.text("session_id") ?? fields.text("session_id"),
    base: revision.text("base_commit"),
    head: revision.text("head_commit"),
    fingerprint: revision.text("diff_fingerprint"),
    status: decision.word("status"),
    outcome: decision.text("outcome"),
    gates: fields.each("gates", "command").map(readGate),
    findings: fields
      .each("context_items", "summary")
      .map((item, index) => readFinding(item, `${id}-item-${index + 1}`)),
    evidence: fields.texts("evidence_refs"),
    notes: fields.texts("notes"),
    knowledge: fields.texts("knowledge_to_capture"),
    extras: fields.extras(),
  };
}

export function parseReceipt(source: Source, taskId: string): { receipt: Receipt; diagnostics: readonly Diagnostic[] } {
  const { path, text } = source;
  const yaml = parseYaml(text);
  const read = readReceipt(new Fields(yaml.value), baseName(path));
  // What did not parse is shown as it was written.
  const extras = yaml.error
    ? [...read.extras, ["text", text.replace(/(session_id"?\s*:).*/gi, "$1 …")] as const]
    : read.extras;
  const hash = sha256(text);
  const unfilled = text.indexOf(DRAFT_MARK);
  if (unfilled >= 0) {
    const message = `The receipt still holds "${DRAFT_MARK}", so it is a draft and counts for nothing.`;
    return {
      receipt: { ...read, extras, hash, validity: "draft" },
      diagnostics: [diagnostic("receipt-draft", path, lineIndex(text)(unfilled), message, "Fill it in, or delete it.")],
    };
  }
  const diagnostics = checkRecord(
    source,
    yaml,
    read.role === "qa" ? qaReceiptSchema : executorReceiptSchema,
    "receipt-invalid",
    taskId,
  );
  return { receipt: { ...read, extras, hash, validity: diagnostics.length > 0 ? "invalid" : "valid" }, diagnostics };
}
