// The gate, the report, the board and the site give one answer to where a task stands.
import { expect, test } from "vitest";
import { STAGES } from "../../src/model/stage.js";
import { factsOf } from "../report/report.js";
import { newTask, ok, planeRepo } from "../support/plane.js";
import { buildSite, textOf } from "../support/site.js";
import { CODE, own, planeStage, readyStage, review, submit, workedStage } from "../support/stages.js";

function after(repo, ...lines) {
  for (const line of lines) ok(repo, ...line.split(" "));
  return repo;
}

function stagesOf(repo) {
  const { active, ready, waiting } = ok(repo, "takeover", "--json").json();
  const { site } = buildSite(repo);
  const badge = textOf(/<p class="meta">\s*(<span.*?<\/span>)/s.exec(site.read("tasks/t1.html"))[1]);
  return {
    gate: repo.ai("merge", "t1", "--json").json().stage,
    report: factsOf(repo, "t1").tasks[0].stage,
    takeover: [...active, ...ready, ...waiting].find(({ id }) => id === "t1").stage,
    site: Object.keys(STAGES).find((stage) => STAGES[stage] === badge),
    overview: textOf(site.read("index.html")),
  };
}

function dependingOn(step) {
  const repo = planeStage();
  newTask(repo, "t0", "low");
  newTask(repo, "t1", "low", { flags: ["--depends-on", "t0"] });
  return after(repo, step);
}

function queuedWithReview() {
  const reviewed = workedStage("medium");
  review(reviewed, "revise");
  const files = ["task.yaml", "receipt.qa.yaml"].map((name) => [
    `.ai/tasks/queue/t1/${name}`,
    reviewed.read(own(reviewed, name)),
  ]);
  return planeStage().write(Object.fromEntries(files));
}

function audited() {
  const repo = planeStage();
  newTask(repo, "t1", "high");
  return after(repo, "qa t1 --plan --tool claude --decision revise --summary Vague");
}

function submitted(risk, file = CODE) {
  const repo = workedStage(risk).write({ [file]: "1;\n" });
  submit(after(repo, "verify t1"));
  return repo;
}

const RESUBMIT = "submit t1 --tool codex --summary Again";

test.each([
  ["work has only begun", "working", () => workedStage("medium")],
  ["it is submitted", "review", () => submitted("medium")],
  ["the safety floor asks for a review", "review", () => submitted("low", "src/retry/login.js")],
  [
    "it is accepted",
    "closeout",
    () => after(submitted("medium"), "qa t1 --tool claude --decision accept --summary Good"),
  ],
  [
    "its contract was loosened",
    "approval",
    () => {
      const repo = readyStage("low");
      return after(repo.edit(own(repo, "task.yaml"), "It waits", "It runs"), "task amend t1 --reason Less");
    },
  ],
  [
    "it was amended after its review",
    "review",
    () => after(readyStage("medium"), "task amend t1 --forbid docs --reason More", RESUBMIT),
  ],
  ["its dependency is active", "waiting", () => dependingOn("task start t0")],
  ["its dependency was cancelled", "blocked", () => dependingOn("task cancel t0")],
  ["it is queued with a review that asks for changes", "revising", queuedWithReview],
  ["its audit asks for changes", "revising", audited],
])("when %s, all say %s", (_, stage, build) => {
  const { overview, ...answers } = stagesOf(build());
  expect(answers).toEqual({ gate: stage, report: stage, takeover: stage, site: stage });
  expect(overview.includes("No record shows a task that")).toBe(["working", "waiting"].includes(stage));
});

test("the site, which reads no diff, never says that a task is ready", () => {
  const repo = readyStage("medium");
  expect(stagesOf(repo)).toMatchObject({ gate: "finishing", takeover: "finishing", site: "unchecked" });
  const { overview, ...answers } = stagesOf(repo.edit(CODE, "step9 = 9", "step9 = 0"));
  expect(answers).toEqual({ gate: "working", report: "working", takeover: "working", site: "unchecked" });
  expect(overview).toContain("No diff was read");
});

test("the site does not call a task's records complete while an old test is broken", () => {
  const repo = planeRepo({ files: { "test/wait.js": 'require("../src/retry/wait.js");\n' } });
  ok(
    repo,
    ..."task new Move --id t1 --start --risk low --target src --target test --command".split(" "),
    "node test/wait.js",
  );
  repo.git("mv", CODE, "src/retry/pause.js");
  repo.edit("test/wait.js", "wait.js", "pause.js").ai("task", "done", "t1");
  const { overview, gate } = stagesOf(repo);
  expect(gate).toBe("working");
  expect(overview).toContain("1 old test may be broken, and it gives no reason.");
});

test("ai takeover names a finished task that fails the gate again, and does not offer to archive it", () => {
  const repo = after(readyStage("low"), "task done t1").commit();
  expect(ok(repo, "takeover", "--json").json()).toMatchObject({ active: [], batches: [{ name: "retries" }] });
  expect(ok(repo.edit(CODE, "step9", "broken"), "takeover", "--json").json()).toMatchObject({
    active: [{ id: "t1", stage: "blocked", why: expect.stringContaining("Changed after t1 was finished") }],
    batches: [],
    next: "ai merge t1",
  });
});
