// A task's folder to a task, without its Markdown. The gate needs no more, and so loads no Markdown parser.

import { type Diagnostic, diagnostic, FILE_START } from "../model/diagnostic.js";
import { compareText } from "../model/order.js";
import { childPath } from "../model/paths.js";
import type { Receipt } from "../model/records.js";
import type { Source } from "../model/source.js";
import type { Task } from "../model/task.js";
import {
  CLOSEOUT_FILE,
  CONTRACT_FILE,
  EVIDENCE_FILE,
  isFinished,
  isReceiptFile,
  LOG_FILE,
  type TaskFolder,
} from "../model/task-folder.js";
import { parseCloseout } from "./closeout.js";
import { parseContract } from "./contract.js";
import { parseEvidence } from "./evidence.js";
import { parseLog } from "./log.js";
import { parseReceipt } from "./receipt.js";

/** An unnumbered receipt is the latest of its role. */
function inOrderOfWork(left: Receipt, right: Receipt): number {
  const turn = ({ number, role }: Receipt): number => (number ?? 1e6) * 2 + (role === "qa" ? 1 : 0);
  return turn(left) - turn(right) || compareText(left.file, right.file);
}

/** `sources` are the folder's files, by their names within it. */
export function parseTaskRecords(folder: TaskFolder, sources: ReadonlyMap<string, Source>): Task {
  const { id, state, path } = folder;
  const contractPath = childPath(path, CONTRACT_FILE);
  const absent: Diagnostic = diagnostic(
    "contract-invalid",
    contractPath,
    FILE_START,
    "The task's folder has no contract.",
    `Add ${CONTRACT_FILE}, or remove the folder.`,
  );
  const { contract, relations, idPosition, diagnostics } = parseContract(
    sources.get(CONTRACT_FILE) ?? { path: contractPath, text: "", diagnostics: [absent] },
    id,
    { finished: isFinished(state) },
  );
  const receipts = [...sources].flatMap(([name, source]) => (isReceiptFile(name) ? parseReceipt(source, id) : []));
  const [evidenceSource, closeoutSource] = [sources.get(EVIDENCE_FILE), sources.get(CLOSEOUT_FILE)];
  const evidence = evidenceSource && parseEvidence(evidenceSource, id);
  const closeout = closeoutSource && parseCloseout(closeoutSource, id);
  const logSource = sources.get(LOG_FILE);
  const [unreadable] = logSource?.diagnostics ?? [];
  const log = unreadable
    ? { events: [], fault: { line: 1, message: unreadable.message } }
    : parseLog(logSource?.text ?? "", id);
  const logFault = log.fault && {
    diagnostics: [
      diagnostic(
        "log-invalid",
        childPath(path, LOG_FILE),
        { line: log.fault.line, column: 1 },
        log.fault.message,
        "Restore the log from git. Only `ai` writes to it.",
      ),
    ],
  };
  return {
    kind: "task",
    id,
    state,
    path,
    title: contract.title ?? id,
    idPosition,
    contract,
    relations,
    notes: [],
    receipts: receipts.map(({ receipt }) => receipt).sort(inOrderOfWork),
    evidence: evidence?.evidence ?? [],
    closeout: closeout?.closeout,
    log,
    diagnostics: [
      ...diagnostics,
      ...[...receipts, evidence, closeout, logFault].flatMap((parsed) => parsed?.diagnostics ?? []),
    ],
  };
}
