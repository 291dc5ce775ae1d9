import { findTask } from "../../companion/access.js";
import { openPlane } from "../../companion/open.js";
import { phaseOf } from "../../model/log.js";
import { readTask } from "../../project/task-sources.js";
import { criteriaOf } from "../../validate/coverage.js";
import { trackFindings } from "../../validate/findings.js";
import { readScope } from "../../validate/scope.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

export default async function run({ directory, args: [typed = ""] }: Invocation<object>): Promise<Outcome> {
  const plane = openPlane(directory);
  const task = readTask(plane.folder, await findTask(plane, typed));
  const { id, path, title, contract, diagnostics } = task;
  const state = phaseOf(task);
  const receipts = task.receipts.map(({ file, role, number, tool, status, validity }) => ({
    file,
    role,
    number,
    tool,
    status,
    standing: validity,
  }));
  const findings = trackFindings(task).map(({ id: item, blocking, outcome, summary }) => ({
    id: item,
    blocking,
    outcome,
    summary,
  }));
  const rows: Record<string, readonly (string | undefined)[]> = {
    Folder: [path],
    Feature: [contract.feature],
    Purpose: [contract.presentation.purpose ?? contract.input],
    Outcome: [contract.presentation.outcome ?? contract.output],
    "Depends on": contract.dependsOn,
    "May change": contract.targets.length > 0 ? contract.targets : ["nothing"],
    Forbidden: readScope(contract).forbidden.map(({ text, patterns }) =>
      patterns.length > 0 ? text : `${text} (for the reviewer, not machine-checked)`,
    ),
    Acceptance: criteriaOf(contract).map((criterion, index) => `${index + 1}. ${criterion}`),
    Commands: contract.commands,
    Receipts: receipts.map(
      ({ file, tool, status, standing: validity }) =>
        `${file}: ${status ?? "no decision"}, by ${tool ?? "an unknown tool"}${validity === "valid" ? "" : ` (${validity}; passes no gate)`}`,
    ),
    Findings: findings.map(
      (finding) => `${finding.id} (${finding.outcome}${finding.blocking ? ", blocking" : ""}): ${finding.summary}`,
    ),
    Evidence: task.evidence.map((item) => `${item.id}: ${item.claim}`),
    Faults: diagnostics.filter(({ code }) => code !== "receipt-invalid").map(({ message }) => message),
  };
  return {
    data: { task: id, state, path, title, contract, receipts, findings, evidence: task.evidence },
    print() {
      say(paint("bold", `${id}: ${title}`), ` (${state}, ${contract.risk ?? "unknown"} risk)`);
      for (const [label, values] of Object.entries(rows)) {
        values.filter(Boolean).forEach((value, index) => {
          say(paint("dim", (index === 0 ? label : "").padEnd(12)), value?.replace(/\s*\n\s*/g, " "));
        });
      }
    },
  };
}
