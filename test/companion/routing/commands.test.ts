// `ai tools` and `ai route`.
import { expect, test } from "vitest";
import { ok, planeRepo } from "../../support/plane.js";

const CONTRACT = ".ai/tasks/queue/t/task.yaml";
const shape = (depth) => [
  "--routing-zone",
  "implementation",
  "--routing-axis",
  "breadth=low",
  "--routing-axis",
  `depth=${depth}`,
];

test("explain gives the ranking and each rejection, and apply refuses while no tool is enabled", () => {
  const repo = planeRepo();
  ok(repo, "task", "new", "T", "--id", "t", ...shape("high"));
  expect(repo.ai("route", "apply", "t").status).toBe(1);
  ok(repo, "tools", "configure", "--enable", "codex", "--enable", "gemini");
  expect(ok(repo, "route", "explain", "t", "--json").json()).toMatchObject({
    band: "demanding",
    executor: { tool: "codex", reasoning: "high" },
    reviewer: { tool: "gemini" },
  });
  ok(repo, "tools", "configure", "--disable", "codex");
  expect(ok(repo, "route", "explain", "t").stdout).toMatch(
    /codex\/general: it is not enabled.*gemini\/general: it is of the executor's family.*--waive-independence/s,
  );
});

test("apply fills only what is open, once, and a person's choice wins", () => {
  const repo = planeRepo();
  ok(repo, "tools", "configure", "--enable", "claude", "--enable", "codex");
  ok(repo, "task", "new", "T", "--id", "t", "--tool", "codex", ...shape("low"));
  ok(repo.edit(CONTRACT, /^/, "# Ours\n"), "route", "apply", "t");
  const applied = repo.read(CONTRACT);
  expect(applied).toMatch(
    /^# Ours\n.*preferred_tool: "codex"\nreview_tool: "claude".*routing_complexity_band: "routine"/s,
  );
  expect([ok(repo, "route", "apply", "t", "--json").json().filled, repo.read(CONTRACT)]).toEqual([[], applied]);
  expect(repo.ai("route", "apply", "t", "--replace").status).toBe(2);
  ok(repo, "route", "apply", "t", "--replace", "--reconciliation", 'Out of "quota": today');
  expect(repo.read(CONTRACT)).toMatch(
    /preferred_tool: "claude".*routing_previous: "preferred_tool=codex, review_tool=claude/s,
  );
  expect(repo.lint()).toEqual([]);
});

test("a partial shape, an unknown word and a bad template are refused by name", () => {
  const repo = planeRepo();
  expect(repo.ai("research", "auth", ...shape("low").slice(0, 4)).output).toContain("must give depth");
  expect(repo.ai("tools", "configure", "--enable", "codx").output).toContain('"codex"?');
  expect(ok(repo, "tasks", "--json").json().tasks).toEqual([]);
  repo.edit(".ai/config.yaml", "cursor: {}", 'cursor: { dispatch: { exec: { argv: [git, "{prompt_path}"] } } }');
  expect(ok(repo, "tools", "status", "--detect").stdout).toMatch(/cursor +supported .*present: git is on PATH/);
  expect(repo.edit(".ai/config.yaml", "{prompt_path}", "{prompt}").ai("tools").output).toContain(
    "only these placeholders",
  );
});
