// The facts beside the verdict: risk, people, commits, and what has changed since.

import type { CheckId } from "../../gate/checks/table.js";
import type { Certainty } from "../../gate/verdict.js";
import { lastEvent } from "../../model/log.js";
import { count, listSome, sentenceCase } from "../../model/wording.js";
import type { TaskDossier } from "../dossier.js";

export interface Fact {
  readonly name: string;
  readonly value: string;
  readonly note?: string;
  readonly label?: Certainty;
}

function people({ task, verdict, signer }: TaskDossier): Fact[] {
  function labelOf(id: CheckId, present: boolean): Certainty | undefined {
    const label = verdict?.checks.find((check) => check.id === id)?.label;
    return present && (label ?? "missing") === "missing" ? "claimed" : label;
  }
  const receipts = task.receipts.filter(({ validity }) => validity !== "draft");
  const attempts = receipts.filter(({ role }) => role === "executor");
  const review = receipts.findLast(({ role }) => role === "qa");
  const approval = lastEvent(task.log, "approved");
  const tools = [...new Set(attempts.map(({ tool }) => tool ?? "an unknown tool"))];
  const isNeeded = (id: CheckId): boolean =>
    verdict?.kind !== "live" || verdict.checks.some((check) => check.id === id);
  const nobody = (id: CheckId): Omit<Fact, "name"> => ({
    value: verdict?.kind === "history" ? "Not recorded" : "Nobody",
    note: isNeeded(id) ? undefined : "not required",
    label: labelOf(id, false),
  });
  const invalid = review?.validity === "invalid" ? ", not schema-valid" : "";
  return [
    {
      name: "Done by",
      ...(attempts.length > 0
        ? { value: listSome(tools), note: count(attempts.length, "attempt"), label: labelOf("executor", true) }
        : isNeeded("executor")
          ? { value: "Unknown", note: "no receipt", label: "missing" }
          : { value: "Unknown", note: "no receipt is required" }),
    },
    {
      name: "Reviewed by",
      ...(review
        ? {
            value: review.tool ?? "an unknown tool",
            note: `${review.status ?? "no decision"}${review.number ? ` in round ${review.number}` : ""}${invalid}`,
            label: invalid ? "claimed" : labelOf("review", true),
          }
        : nobody("review")),
    },
    {
      name: "Approved by",
      ...(approval
        ? {
            value: signer ?? approval.by,
            note: signer
              ? "signed"
              : approval.signature
                ? `signature not ${verdict ? "accepted" : "checked"}`
                : "unsigned",
            label: labelOf("approval", true),
          }
        : nobody("approval")),
    },
  ];
}

function riskAndCommits({ task, verdict }: TaskDossier): { risk: Fact; rest: Fact[] } {
  if (!verdict || !lastEvent(task.log, "started"))
    return {
      risk: {
        name: "Risk",
        value: sentenceCase(verdict?.risk ?? task.contract.risk ?? "unknown"),
        note: verdict?.riskReasons.join("; ") ?? "as the contract says",
        label: "claimed",
      },
      rest: [],
    };
  const label = verdict.kind === "frozen" ? "recorded" : "checked";
  const changed = Object.entries(verdict.changedSince).flatMap(([what, has]) => (has ? what : []));
  // A hand-written receipt has one fingerprint for both, which does not say which of them moved.
  const unbound =
    verdict.checks.some(({ id, label: its }) => id === "review" && its === "stale") && !lastEvent(task.log, "retried");
  if (changed.length === 0 && unbound) changed.push("code or contract");
  const reviewed = verdict.checks.some(
    ({ id, label: its }) => (id === "review" || id === "approval") && its !== "missing",
  );
  const isStale = (id: CheckId): boolean => verdict.checks.some((check) => check.id === id && check.label === "stale");
  const outdated = !reviewed && changed.length === 0 && (["executor", "run"] as const).find(isStale);
  if (outdated) changed.push(outdated === "run" ? "code" : "code or contract");
  const since = outdated ? `the last ${outdated === "run" ? "run" : "attempt"}` : "it was pinned";
  return {
    risk: { name: "Risk", value: sentenceCase(verdict.risk), note: verdict.riskReasons.join("; "), label },
    rest: [
      {
        name: "Base and head",
        value: `${verdict.base.slice(0, 8)} → ${verdict.head.slice(0, 8)}`,
        note: `into ${verdict.target}${verdict.uncommitted ? ", with changes that are not committed" : ""}`,
        label,
      },
      verdict.changedBy.length > 0
        ? {
            name: "Changed since",
            value: "Code",
            note: `by ${listSome(verdict.changedBy)}, after this task was finished`,
            label,
          }
        : changed.length > 0
          ? {
              name: "Changed since",
              value: sentenceCase(changed.join(" and ")),
              note: reviewed ? "since the review or approval" : `since ${since}`,
              label: "stale",
            }
          : {
              name: "Changed since",
              value: "Nothing",
              note: reviewed
                ? "code and contract are as reviewed"
                : `the contract is as ${verdict.amendments.length > 0 ? "amended" : "pinned"}; no review binds the code`,
              label,
            },
    ],
  };
}

export function keyFacts(dossier: TaskDossier): Fact[] {
  const { risk, rest } = riskAndCommits(dossier);
  return [risk, ...people(dossier), ...rest];
}
