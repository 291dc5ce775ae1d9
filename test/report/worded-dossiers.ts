// Reports in memory, with one placeholder in every place that holds an author's words.
import { compareTexts } from "../../src/gate/diff.js";
import { NAME_LISTS } from "../../src/model/proof.js";
import { Desk } from "../support/desk.js";

export const SAID = "Said";
/** What a command printed, which is shown as code. */
export const PRINTED = "Printed";

const times = (amount, item) => Array(amount).fill(item);

const TESTS = {
  ...Object.fromEntries(NAME_LISTS.map((list) => [list, []])),
  passed: 9,
  failed: 1,
  skipped: 0,
  failing: [SAID],
  failWithoutChange: times(4, SAID),
  brokenByChange: times(7, SAID),
  removed: times(2, SAID),
  oldNotLoaded: 0,
  unreliable: [],
  experiment: "ran",
  notes: [SAID],
  changesCode: true,
  named: [],
  target: SAID,
};

const finding = (state) => ({ id: state, state, summary: SAID, resolution: `${SAID}.`, owner: SAID });
const changeOf = (path) => ({ path, before: "", after: "100644 a", unsaved: [], content: compareTexts("", "a\n") });

/** It fails its gate, so that the checks quote it too. */
function wordedTask() {
  const desk = new Desk({ title: SAID, risk: "medium", input: SAID, acceptance_tests: [SAID], commands: [SAID] });
  desk.start().edit(`other/${SAID}`).amend({ forbidden_files: [] }).verify(1).submit().review("revise");
  const task = desk.task();
  const verdict = desk.verdict();
  const run = task.log.events.find(({ type }) => type === "run");
  const receipts = task.receipts.map((receipt) => {
    const findings = receipt.role === "qa" ? [finding("open"), finding("accepted-risk")] : [];
    return { ...receipt, tool: SAID, outcome: SAID, findings };
  });
  return {
    task: { ...task, id: SAID, receipts },
    verdict: {
      ...verdict,
      target: SAID,
      tests: TESTS,
      changesTests: SAID,
      amendments: verdict.amendments.map((amendment) => ({ ...amendment, reason: SAID })),
      unloggedRun: { ...run, commands: [{ command: SAID, exit: 1, milliseconds: 1, tail: `First\n${PRINTED}\nLast` }] },
    },
    bookkeeping: [],
    dependencies: [],
    ignoredFiles: [SAID],
  };
}

const REST = {
  tasks: [{ id: SAID, title: SAID, happened: "cancelled", notes: [SAID] }],
  groups: [1, 11].map((amount) => ({ title: `Changed under ${SAID}`, changes: times(amount, changeOf(SAID)) })),
  bookkeeping: [],
};

const task = wordedTask();
const unjudged = { ...task, verdict: undefined, unjudged: { reason: SAID, fix: SAID } };
const docsToCheck = [{ path: SAID, title: SAID, because: "links", files: [SAID] }];

export const DOSSIERS = {
  task: { kind: "task", title: SAID, tasks: [task], rest: REST, docsToCheck },
  feature: { kind: "feature", title: SAID, tasks: [task, unjudged], docsToCheck: [] },
  branch: { kind: "branch", title: SAID, tasks: [], commits: [SAID, SAID], rest: REST, docsToCheck: [] },
};
