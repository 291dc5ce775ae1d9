import { expect, test } from "vitest";
import { failures, newTask, ok, taskPath } from "../../support/plane.js";
import { begin, empty, eventsOf, refused, reviewed, started, stateOf, work } from "../../support/task-stages.js";

const queued = (id, rest) => ({ [`.ai/tasks/queue/${id}/task.yaml`]: `id: ${id}\ntitle: Queued\n${rest}\n` });

test("tasks are filtered, and found by a unique prefix", () => {
  const repo = started().write({
    ...queued("docs_a", "risk: low\nfeature: Manual"),
    ...queued("docs_b", "risk: high"),
  });
  const ids = (...flags) =>
    ok(repo, "tasks", "--json", ...flags)
      .json()
      .tasks.map(({ id }) => id);
  expect(ids("--state", "queue")).toEqual(["docs_a", "docs_b"]);
  expect(ids("--feature", "manual")).toEqual(["docs_a"]);
  expect(ids("--risk", "medium")).toEqual(["t1"]);
  expect(ok(repo, "task", "t").stdout).toMatch(/t1: Work on t1.*1\. It waits/s);
  refused(repo, "fits 2 tasks", "task", "show", "docs");
});

test.each([
  ["an invalid contract", "risk: enormous", "not valid"],
  ["an unfinished dependency", "risk: low\ndepends_on: [t1]", "t1 is still active"],
  ["a cycle", "risk: low\ndepends_on: [t3]", "t2 → t3 → t2"],
  ["an overlapping scope", 'risk: low\ntarget_files: ["src/**/*.js"]', "overlaps that of t1"],
])("start refuses %s", (_, terms, reason) => {
  const repo = started().write({ ...queued("t2", terms), ...queued("t3", "risk: low\ndepends_on: [t2]") });
  refused(repo, reason, "task", "start", "t2");
  expect(stateOf(repo, "t2")).toBe("queue");
});

test("a read-only task may change no product file", () => {
  const repo = begin(empty(), "t1", "low", { flags: ["--read-only"] });
  expect(failures(work(repo), "t1").scope).toContain("read-only");
});

test("retry keeps the attempt as history, and asks for a new run and review", () => {
  const repo = reviewed();
  const receipt = repo.read(taskPath(repo, "t1", "receipt.executor.yaml"));
  ok(repo, "task", "retry", "t1", "--reason", "Again");
  expect(repo.read(taskPath(repo, "t1", "receipt.executor.attempt-1.yaml"))).toBe(receipt);
  expect(failures(repo, "t1")).toMatchObject({
    run: expect.stringContaining("earlier attempt"),
    review: expect.stringContaining("earlier attempt"),
  });
});

test("a cancelled or finished task is reopened with its records, and the log tells it all", () => {
  const repo = reviewed();
  ok(repo, "task", "cancel", "t1", "--reason", "Not now");
  expect(stateOf(repo, "t1")).toBe("archive");
  ok(repo, "task", "reopen", "t1");
  ok(repo, "task", "done", "t1");
  ok(repo, "task", "reopen", "t1", "--reason", "One more case");
  expect(stateOf(repo, "t1")).toBe("active");
  expect(ok(repo, "log").stdout).toMatch(/cancelled.*Not now.*reopened.*done.*reopened.*One more case/s);
  expect(ok(repo, "audit", "verify").stdout).toContain("all intact");
  const line = eventsOf(repo, "t1").findIndex(({ type }) => type === "cancelled") + 1;
  repo.edit(taskPath(repo, "t1", "events.jsonl"), "Not now", "Never");
  refused(repo, `Line ${line} `, "audit", "verify", "t1");
});

test("closeout takes every disposition", () => {
  const repo = reviewed();
  newTask(repo, "later", "low");
  const findings = [1, 2, 3, 4, 5].flatMap((number) => ["--finding", `Point ${number}`]);
  ok(repo, "qa", "t1", "--tool", "claude", "--decision", "accept", "--summary", "Fine", ...findings);
  const flags = ["--resolve", "--accept-risk", "--defer", "--transfer", "--supersede"].flatMap((flag, at) => [
    flag,
    `review-2-${at + 1}=Because a=b`,
  ]);
  refused(repo, "--to TASK", "closeout", "t1", ...flags);
  ok(repo, "closeout", "t1", ...flags, "--to", "lat", "--by", "review-2-1");
  expect(ok(repo, "task", "t1").stdout).toMatch(/resolved.*accepted-risk.*deferred.*transferred.*superseded/s);
  ok(repo, "task", "done", "t1");
  expect(repo.lint()).toEqual([]);
});
