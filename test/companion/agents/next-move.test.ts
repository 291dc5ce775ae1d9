import { expect, test } from "vitest";
import { nextMove } from "../../../src/companion/agents/next-move.js";
import { taskChecks } from "../../../src/gate/checks/table.js";
import { Desk, ready, working } from "../../support/desk.js";

const LIMITS = {
  review_rounds: 2,
  retries: { transient: 1, fixable: 1, needs_replan: 1, model_unavailable: 1, escalate: 0 },
};

const moveOf = (desk, justVerified = false) => nextMove(desk.task(), desk.verdict(), LIMITS, justVerified);
const dispatch = (role, retry = undefined) => ({ step: "dispatch", role, retry });
const stop = (reason) => ({ step: "stop", reason });

function expectMove(move, { retry, ...expected }) {
  expect(move).toMatchObject(expected);
  expect(move.retry).toBe(retry);
}

const nothing = () => {};
const submit = (desk) => desk.submit();
const blockedBy = (blocked) => (desk) => desk.submit({ status: "blocked", blocked });
const reviewAs = (status) => (desk) => desk.review(status);
const submitted = (risk = "medium") => working(risk).turn("executor", submit);
const verified = (risk = "medium") => submitted(risk).verify();
const accepted = (risk = "medium") => verified(risk).turn("reviewer", reviewAs("accept"));
const revised = () => verified().turn("reviewer", reviewAs("revise"));

function audited(status) {
  const desk = new Desk({ risk: "high" });
  return desk.log({ type: "audited", tool: "claude", status, summary: "Read", contract: desk.task().contract.hash });
}

test.each([
  ["is queued", () => new Desk(), { step: "start" }],
  ["is queued at high risk", () => new Desk({ risk: "high" }), dispatch("auditor")],
  ["has passed its audit", () => audited("accept"), { step: "start" }],
  ["has failed its audit", () => audited("revise"), stop("plan")],
  ["is edited after its audit", () => audited("accept").editContract({ title: "Other" }), dispatch("auditor")],
  ["is started", () => working(), dispatch("executor")],
  ["is submitted", () => submitted(), { step: "verify" }],
  [
    "has only the agent's own run",
    () => working().turn("executor", (desk) => desk.verify().submit()),
    { step: "verify" },
  ],
  ["is verified at low risk", () => verified("low"), { step: "finish" }],
  ["is verified at medium risk", () => verified(), dispatch("reviewer")],
  ["is accepted", () => accepted(), { step: "closeout" }],
  ["is closed out", () => accepted().closeout(), { step: "finish" }],
  ["is closed out at high risk", () => accepted("high").closeout(), stop("approval")],
  ["fails its run", () => submitted().verify(1), dispatch("executor", "fixable")],
  [
    "fails its run after its one retry",
    () => submitted().verify(1).turn("executor", submit, { retry: "fixable", exit: 0 }).verify(1),
    stop("retries"),
  ],
  ["strays from its scope", () => working().edit("lib/a.js").turn("executor", submit), dispatch("executor", "fixable")],
  ["needs a command and has none", () => working("medium", { commands: [] }).turn("executor", submit), stop("gate")],
  ["is asked for changes", () => revised(), dispatch("executor")],
  [
    "is asked for changes in its last round",
    () => revised().edit().turn("executor", submit).verify().turn("reviewer", reviewAs("revise")),
    stop("rounds"),
  ],
  ["is rejected", () => verified().turn("reviewer", reviewAs("reject")), stop("rejected")],
  [
    "is retried by a person",
    () => verified().turn("reviewer", reviewAs("reject")).log({ type: "retried", reason: "Again" }),
    dispatch("executor"),
  ],
  [
    "is accepted during the executor's turn",
    () =>
      working("medium")
        .turn("executor", (desk) => desk.submit().review())
        .verify(),
    dispatch("reviewer"),
  ],
  ["has an executor that wrote nothing", () => working().turn("executor"), dispatch("executor", "transient")],
  [
    "has one that wrote nothing twice",
    () => working().turn("executor").turn("executor", nothing, { retry: "transient", exit: 0 }),
    stop("retries"),
  ],
  ["has a turn that never ended", () => working().turn("executor", nothing, {}), dispatch("executor")],
  [
    "has a turn that ran out of time",
    () => working().turn("executor", nothing, { exit: null, timedOut: true }),
    dispatch("executor"),
  ],
  [
    "needs a new plan",
    () => working().turn("executor", blockedBy("needs_replan")),
    dispatch("planner", "needs_replan"),
  ],
  [
    "has its new plan",
    () =>
      working()
        .turn("executor", blockedBy("needs_replan"))
        .turn("planner", (desk) => desk.amend({ title: "New" })),
    dispatch("executor"),
  ],
  ["is blocked for no known reason", () => working().turn("executor", blockedBy(undefined)), stop("retries")],
])("a task that %s", (_, build, expected) => {
  expectMove(moveOf(build()), expected);
});

test("a run that is out of date as soon as it is made is not made again", () => {
  const desk = working().verify().edit().turn("executor", submit);
  expectMove(moveOf(desk), { step: "verify" });
  expectMove(moveOf(desk, true), dispatch("executor", "fixable"));
});

test("a queued task whose records are damaged is not started", () => {
  const desk = new Desk().given({ facts: { committedReceipts: [{ file: "receipt.qa.yaml", hash: "gone" }] } });
  expectMove(moveOf(desk), stop("gate"));
});

const MOVE_FOR = {
  person: stop("gate"),
  executor: dispatch("executor", "fixable"),
  "ai verify": { step: "verify" },
  reviewer: dispatch("reviewer"),
  "ai closeout": { step: "closeout" },
  approver: stop("approval"),
};

test.each(taskChecks)("a failure of the check %s goes to whoever its row names", (id, { fixedBy }) => {
  const desk = ready().submit().verify();
  const verdict = { ...desk.verdict(), checks: [{ id, passed: false, label: "missing", detail: "No", fix: "Do" }] };
  expectMove(nextMove(desk.task(), verdict, LIMITS, false), MOVE_FOR[fixedBy]);
});

test.each(["log", "stored", "state", "receipts", "contract", "dependencies", "records", "sensors"])(
  "no agent is sent to fix the check %s",
  (id) => {
    const desk = ready().submit().verify();
    const verdict = { ...desk.verdict(), checks: [{ id, passed: false, label: "checked", detail: "No", fix: "Do" }] };
    expectMove(nextMove(desk.task(), verdict, LIMITS, false), stop("gate"));
  },
);

test.each([
  ["its contract is edited", () => verified("low").editContract({ title: "Other" }), stop("gate")],
  [
    "its research is missing",
    () => verified("high").given({ facts: { researchDigest: false } }),
    dispatch("executor", "fixable"),
  ],
  [
    "its reviewer is of the executor's family",
    () => verified("high").turn("reviewer", (desk) => desk.review("accept", { tool: "codex" })),
    stop("approval"),
  ],
])("a submitted task, if %s", (_, build, expected) => {
  expectMove(moveOf(build()), expected);
});
