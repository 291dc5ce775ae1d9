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
const explain = (repo) => repo.ai("route", "explain", "t", "--json").json();

test("the band, the ranking and each rejection follow from the configuration", () => {
  const repo = planeRepo();
  const quick =
    "quick: { capabilities: [editing], reasoning_levels: standard, complexity_bands: routine, preference_rank: 1 }";
  repo.edit(".ai/config.yaml", /(family: google\n {4}profiles: \{)/, `$1 ${quick},`);
  ok(repo, "task", "new", "T", "--id", "t", "--risk", "high", ...shape("high"));
  expect([repo.ai("route", "apply", "t").status, explain(repo).executors[1].rejections]).toEqual([
    1,
    ["it is not enabled in this checkout"],
  ]);
  ok(repo, "tools", "configure", "--enable", "codex", "--enable", "gemini");
  expect(explain(repo)).toMatchObject({
    band: "demanding",
    rules: [{ rule: "any_axis_high", axes: ["depth"] }],
    executor: { tool: "codex", reasoning: "high" },
    reviewer: { tool: "gemini", profile: "general", reasoning: "high" },
  });
  expect(ok(repo, "route", "explain", "t").stdout).toMatch(
    /gemini\/quick: it does not take demanding work.*codex\/general: it is of the executor's family/s,
  );
  expect(explain(repo.edit(CONTRACT, "depth=high", "Depth = low")).executor).toMatchObject({
    profile: "quick",
    reasoning: "standard",
  });
  ok(repo, "tools", "configure", "--disable", "codex");
  expect(ok(repo, "route", "explain", "t").stdout).toContain("--waive-independence");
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
  expect(repo.edit(CONTRACT, "depth=low", "depth=high").ai("route", "explain", "t").output).toContain(
    "is routine, but the rest of it gives demanding",
  );
  expect(repo.edit(CONTRACT, "routing_zone", "routing_zon").ai("route", "explain", "t").output).toContain(
    '"routing_zone"?',
  );
});

test("a partial shape, an unknown word and a bad template are refused by name", () => {
  const repo = planeRepo();
  expect(repo.ai("research", "auth", ...shape("low").slice(0, 4)).output).toContain("lacks depth");
  expect(repo.ai("tools", "configure", "--enable", "codx").output).toContain('"codex"?');
  expect(ok(repo, "tasks", "--json").json().tasks).toEqual([]);
  repo.edit(".ai/config.yaml", "cursor: {}", 'cursor: { dispatch: { exec: { argv: [git, "{prompt_path}"] } } }');
  expect(ok(repo, "tools", "status", "--detect").stdout).toMatch(/cursor +supported .*present: git is on PATH/);
  expect(repo.edit(".ai/config.yaml", "{prompt_path}", "{prompt}").ai("tools").output).toContain(
    "only these placeholders",
  );
});
