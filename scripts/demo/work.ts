// Replays one task's attempts, reviews and closeout through the commands.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "../../src/model/events.js";
import type { Finding, Receipt } from "../../src/model/records.js";
import type { Task } from "../../src/model/task.js";
import { packagePath } from "../../src/repo/package-files.js";
import type { Stage } from "./stage.js";

export const EXAMPLE = packagePath("fixtures/example");
export const patchOf = ({ id }: Task, { number }: Receipt): string =>
  packagePath(`fixtures/example-history/${id}.${number}.patch`);

const DISPOSITION_FLAGS: Readonly<Record<string, string>> = {
  resolved: "--resolve",
  "accepted-risk": "--accept-risk",
  deferred: "--defer",
};
const FINDING_FLAGS = ["--blocking", "--finding", "--risk"];
const flagOf = ({ blocking, type }: Finding): string =>
  blocking ? "--blocking" : type === "risk" ? "--risk" : "--finding";
const each = (flag: string, values: readonly string[]): string[] => values.flatMap((value) => [flag, value]);

/** An item that keeps no file gets the output of the run. */
function addEvidence(stage: Stage, task: Task, run: Run): void {
  const output = join(stage.root, ".git/output.txt");
  writeFileSync(output, run.commands.map(({ tail }) => tail).join("\n"));
  for (const {
    id,
    artifact,
    claim = "",
    alt = claim,
    kind = "generated-result",
    command = "",
    criteria,
  } of task.evidence) {
    const numbers = criteria.map((text) => String(task.contract.acceptance.indexOf(text) + 1));
    const file = artifact ? join(EXAMPLE, artifact.path) : output;
    stage.ai(
      "evidence",
      "add",
      task.id,
      file,
      "--id",
      id,
      "--claim",
      claim,
      "--alt",
      alt,
      "--kind",
      kind,
      "--command",
      command,
      ...each("--accept", numbers),
    );
  }
}

/** Gives the id that the command gave each of the example's findings. */
function writeReceipt(stage: Stage, task: Task, receipt: Receipt): [string, string][] {
  const {
    role,
    number,
    status = "",
    tool = "",
    model = "",
    outcome = "",
    sessionId = `example-${receipt.id}`,
  } = receipt;
  const findings = FINDING_FLAGS.flatMap((flag) => receipt.findings.filter((finding) => flagOf(finding) === flag));
  stage.ai(
    ...(role === "qa" ? ["qa", task.id, "--decision", status] : ["submit", task.id]),
    ...["--tool", tool, "--model", model, "--session", sessionId, "--summary", outcome],
    ...findings.flatMap((finding) => [
      flagOf(finding),
      [finding.summary, ...finding.locations.map((place) => `See ${place}.`)].join(" "),
    ]),
    ...each("--note", receipt.notes),
    ...each("--knowledge", receipt.knowledge),
  );
  return findings.map(({ id }, index) => [id, `${role === "qa" ? "review" : "attempt"}-${number}-${index + 1}`]);
}

export function replayWork(stage: Stage, task: Task): void {
  stage.ai("task", "start", task.id);
  const lastAttempt = task.receipts.findLast(({ role }) => role === "executor");
  const ids = new Map(
    task.receipts.flatMap((receipt) => {
      if (receipt.role === "executor") {
        stage.git("apply", patchOf(task, receipt));
        stage.commit(`${task.title}, attempt ${receipt.number}`);
        const { run } = stage.ai<{ run: Run }>("verify", task.id, "--run");
        if (receipt === lastAttempt) addEvidence(stage, task, run);
      }
      return writeReceipt(stage, task, receipt);
    }),
  );
  if (!task.closeout) return;
  const { dispositions } = task.closeout;
  // One call has one owner, and a closeout is written only once it is whole: so all first, then each owner's own.
  const flags = (chosen: typeof dispositions): string[] =>
    chosen.flatMap(({ finding, disposition, rationale }) => [
      DISPOSITION_FLAGS[disposition] ?? "--resolve",
      `${ids.get(finding)}=${rationale}`,
    ]);
  stage.ai("closeout", task.id, ...flags(dispositions));
  for (const item of dispositions)
    if (item.owner) stage.ai("closeout", task.id, ...flags([item]), "--owner", item.owner);
}
