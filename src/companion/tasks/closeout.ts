// `ai closeout`: gives every finding of every round its disposition.

import type { Judged } from "../../gate/ask.js";
import { DAMAGE_CHECKS } from "../../gate/checks/table.js";
import { Failure } from "../../model/failure.js";
import { childPath } from "../../model/paths.js";
import type { Disposition, Receipt } from "../../model/records.js";
import type { Task } from "../../model/task.js";
import { CLOSEOUT_FILE } from "../../model/task-folder.js";
import { shorten, suggest } from "../../model/wording.js";
import { parseCloseout } from "../../parse/closeout.js";
import { findTaskFolder, listTaskFolders } from "../../repo/task-folders.js";
import { closeoutProblems } from "../../validate/closeout.js";
import { type TrackedFinding, trackFindings } from "../../validate/findings.js";
import { writeFile } from "../disk/write.js";
import { asRecord, now } from "../environment.js";
import type { Plane } from "../open.js";
import { userName } from "./approve.js";
import { record, requireChecks, requirePhase } from "./record.js";
import { changeOpenTask } from "./reopening.js";

const FLAGS = {
  resolve: "resolved",
  acceptRisk: "accepted-risk",
  defer: "deferred",
  transfer: "transferred",
  supersede: "superseded",
} as const;

/** Each disposition is `ITEM=WHY`. */
export type CloseoutOptions = Partial<Record<keyof typeof FLAGS, readonly string[]>> & {
  readonly owner?: string;
  readonly to?: string;
  readonly by?: string;
};

type Flag = keyof typeof FLAGS;

/** A finding with the disposition that the closeout will give it, if any. */
interface Settled {
  readonly finding: TrackedFinding;
  readonly item: Disposition | undefined;
}

function requireFinding(id: string, ids: readonly string[]): string {
  if (ids.includes(id)) return id;
  const listed = ids.join(", ") || "none";
  throw new Failure("usage", `There is no finding "${id}".`, suggest(id, ids, `The findings are: ${listed}.`));
}

/** By the id of the finding. */
function fromFlags(plane: Plane, task: Task, options: CloseoutOptions, user: string): Map<string, Disposition> {
  const ids = trackFindings(task).map(({ id }) => id);

  function read(disposition: (typeof FLAGS)[Flag], typed: string): Disposition {
    const [, id, rationale] = /^([^=]+)=\s*(\S.*)$/s.exec(typed) ?? [];
    if (!id) throw new Failure("usage", `"${typed}" gives no reason.`, "Write ITEM=WHY.");
    const needsOwner = disposition !== "resolved" && disposition !== "superseded";
    const to = disposition === "transferred" ? options.to : undefined;
    const by = disposition === "superseded" ? options.by : undefined;
    const targetTask = to ? findTaskFolder(listTaskFolders(plane.folder), to).id : undefined;
    const supersededBy = by ? requireFinding(by, ids) : undefined;
    const finding = requireFinding(id.trim(), ids);
    return {
      finding,
      disposition,
      rationale,
      owner: options.owner ?? (needsOwner ? user : undefined),
      targetTask,
      targetFinding: targetTask ? finding : undefined,
      supersededBy,
    };
  }

  const flags = Object.keys(FLAGS) as Flag[];
  const given = flags.flatMap((flag) => (options[flag] ?? []).map((typed) => read(FLAGS[flag], typed)));
  return new Map(given.map((item) => [item.finding, item]));
}

/** The disposition that a finding's own receipt gives it. */
function statedInReceipt({ id, state, resolution, owner, targetTask }: TrackedFinding): Disposition | undefined {
  if (!state || state === "open") return undefined;
  return { finding: id, disposition: state, rationale: resolution ?? "As its receipt says.", owner, targetTask };
}

/** A flag outranks an earlier closeout, which outranks the receipt. Throws if a finding that counts is left open. */
function settleFindings(task: Task, given: ReadonlyMap<string, Disposition>): Settled[] {
  const latestById = new Map(trackFindings(task).map((finding) => [finding.id, finding]));
  const settled = [...latestById.values()].map((finding) => ({
    finding,
    item: given.get(finding.id) ?? finding.disposition ?? statedInReceipt(finding),
  }));
  const open = settled.filter(({ finding, item }) => !item && finding.receipt.validity === "valid");
  if (open.length === 0) return settled;
  const lines = open.map(({ finding }) => `  ${finding.id}: ${shorten(finding.summary.replace(/\s+/g, " "), 100)}`);
  throw new Failure(
    "refused",
    ["These findings have no disposition:", ...lines].join("\n"),
    "Give each one: --resolve, --accept-risk, --defer, --transfer or --supersede, as ITEM=WHY.",
  );
}

function requireAcceptingReview(task: Task, receipts: readonly Receipt[]): Receipt {
  const review = receipts.findLast(({ role }) => role === "qa");
  if (review?.status === "accept") return review;
  const message = review
    ? `The latest review says ${review.status}, and a closeout follows one that accepts.`
    : "There is no review to close out.";
  throw new Failure("refused", message, `Run: ai qa ${task.id}`);
}

function storedDisposition({ finding, item }: Settled): object | undefined {
  if (!item) return undefined;
  return {
    context_item_id: finding.id,
    source_receipt_id: finding.receipt.id,
    disposition: item.disposition,
    rationale: item.rationale,
    owner: item.owner,
    target_task: item.targetTask,
    target_context_item_id: item.targetFinding,
    superseded_by: item.supersededBy,
  };
}

export function closeTask(plane: Plane, typed: string, options: CloseoutOptions): Promise<Judged> {
  return changeOpenTask(plane, typed, "For a new closeout.", async (judged) => {
    const { task } = judged;
    requireChecks(judged, ...DAMAGE_CHECKS);
    requirePhase(task, ["active"]);
    const receipts = task.receipts.filter(({ validity }) => validity === "valid");
    const accepted = requireAcceptingReview(task, receipts);
    const user = await userName(plane.folder);
    const settled = settleFindings(task, fromFlags(plane, task, options, user));

    const text = asRecord({
      schema_version: 1,
      closeout_id: `${task.id}-closeout`,
      task_id: task.id,
      accepted_receipt_id: accepted.id,
      receipt_events: receipts.map(({ id }) => id),
      context_dispositions: settled.map(storedDisposition).filter(Boolean),
      closed_by: user,
      closed_at: now().replace(/\.\d+Z$/, "Z"),
    });
    const path = childPath(task.path, CLOSEOUT_FILE);
    const { closeout, diagnostics } = parseCloseout({ path, text, diagnostics: [] }, task.id);
    const [problem] = [
      ...diagnostics.map(({ message }) => message),
      ...closeoutProblems({ closeout, receipts: task.receipts }),
    ];
    if (problem) throw new Failure("usage", problem, "A transfer takes --to TASK, and a supersession --by ITEM.");
    writeFile(plane.folder, path, text);
    record(plane.folder, judged, { type: "closeout", sha256: closeout.hash });
  });
}
