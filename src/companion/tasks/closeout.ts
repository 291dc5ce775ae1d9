// `ai closeout`: gives every finding of every round its disposition.

import type { Judged } from "../../gate/ask.js";
import { Failure } from "../../model/failure.js";
import { childPath } from "../../model/paths.js";
import type { Disposition } from "../../model/records.js";
import type { Task } from "../../model/task.js";
import { CLOSEOUT_FILE } from "../../model/task-folder.js";
import { shorten, suggest } from "../../model/wording.js";
import { parseCloseout } from "../../parse/closeout.js";
import { findTaskFolder, listTaskFolders } from "../../repo/task-folders.js";
import { closeoutProblems } from "../../validate/closeout.js";
import { trackFindings } from "../../validate/findings.js";
import { changeTask } from "../access.js";
import { writeFile } from "../disk/write.js";
import { asJson, now } from "../environment.js";
import type { Plane } from "../open.js";
import { userName } from "./approve.js";
import { record, requireChecks, requirePhase } from "./record.js";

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

function fromFlags(plane: Plane, task: Task, options: CloseoutOptions, user: string): Disposition[] {
  const ids = trackFindings(task).map(({ id }) => id);
  const known = (id: string): string => {
    if (ids.includes(id)) return id;
    throw new Failure(
      "usage",
      `There is no finding "${id}".`,
      suggest(id, ids, `The findings are: ${ids.join(", ") || "none"}.`),
    );
  };
  return Object.entries(FLAGS).flatMap(([flag, disposition]) =>
    (options[flag as keyof typeof FLAGS] ?? []).map((typed) => {
      const [, id, rationale] = /^([^=]+)=\s*(\S.*)$/s.exec(typed) ?? [];
      if (!id) throw new Failure("usage", `"${typed}" gives no reason.`, "Write ITEM=WHY.");
      const owned = disposition !== "resolved" && disposition !== "superseded";
      const targetTask =
        disposition === "transferred" && options.to
          ? findTaskFolder(listTaskFolders(plane.folder), options.to).id
          : undefined;
      const supersededBy = disposition === "superseded" && options.by ? known(options.by) : undefined;
      return {
        finding: known(id.trim()),
        disposition,
        rationale,
        owner: options.owner ?? (owned ? user : undefined),
        targetTask,
        targetFinding: targetTask && id.trim(),
        supersededBy,
      };
    }),
  );
}

export function closeTask(plane: Plane, typed: string, options: CloseoutOptions): Promise<Judged> {
  return changeTask(plane, typed, async (judged) => {
    const { task } = judged;
    requireChecks(judged, "log", "receipts");
    requirePhase(task, ["active"]);
    const receipts = task.receipts.filter(({ validity }) => validity === "valid");
    const accepted = receipts.findLast(({ role }) => role === "qa");
    if (accepted?.status !== "accept")
      throw new Failure(
        "refused",
        accepted
          ? `The latest review says ${accepted.status}, and a closeout follows one that accepts.`
          : "There is no review to close out.",
        `Run: ai qa ${task.id}`,
      );

    const user = await userName(plane.folder);
    const given = new Map(fromFlags(plane, task, options, user).map((item) => [item.finding, item]));
    const findings = [...new Map(trackFindings(task).map((finding) => [finding.id, finding])).values()].map(
      (finding) => {
        const stated =
          finding.state && finding.state !== "open"
            ? {
                finding: finding.id,
                disposition: finding.state,
                rationale: finding.resolution ?? "As its receipt says.",
                owner: finding.owner,
              }
            : undefined;
        return {
          ...finding,
          item: (given.get(finding.id) ?? finding.disposition ?? stated) as Disposition | undefined,
        };
      },
    );
    const open = findings.filter(({ item, receipt }) => !item && receipt.validity === "valid");
    if (open.length > 0) {
      const lines = open.map(({ id, summary }) => `  ${id}: ${shorten(summary.replace(/\s+/g, " "), 100)}`);
      throw new Failure(
        "refused",
        ["These findings have no disposition:", ...lines].join("\n"),
        "Give each one: --resolve, --accept-risk, --defer, --transfer or --supersede, as ITEM=WHY.",
      );
    }

    const text = asJson({
      schema_version: 1,
      closeout_id: `${task.id}-closeout`,
      task_id: task.id,
      accepted_receipt_id: accepted.id,
      receipt_events: receipts.map(({ id }) => id),
      context_dispositions: findings.flatMap(({ id, receipt, item }) =>
        item
          ? {
              context_item_id: id,
              source_receipt_id: receipt.id,
              disposition: item.disposition,
              rationale: item.rationale,
              owner: item.owner,
              target_task: item.targetTask,
              target_context_item_id: item.targetFinding,
              superseded_by: item.supersededBy,
            }
          : [],
      ),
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
