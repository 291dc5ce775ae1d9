// `ai usage`, on made-up logs in a made-up home folder.
import { appendFileSync, rmSync } from "node:fs";
import openSqlite from "sql.js";
import { expect, test } from "vitest";
import { newTask, ok, planeRepo } from "../../support/plane.js";
import { Repo, snapshot } from "../../support/repo.js";
import { startServe } from "../../support/servers.js";

const lines = (...entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
const said = (id, output, more = {}) => ({
  sessionId: "s1",
  ...more,
  message: {
    id,
    model: "example-1",
    stop_reason: "end_turn",
    content: "a\u2028b",
    usage: { input_tokens: 10, output_tokens: output, cache_read_input_tokens: 1000 },
  },
});
const meta = (id, more) => ({ type: "session_meta", payload: { id, ...more } });
const counted = (input, more, limits) => ({
  timestamp: "2026-01-01T00:00:00Z",
  type: "event_msg",
  payload: {
    type: "token_count",
    info: input && { total_token_usage: { input_tokens: input, ...more } },
    rate_limits: limits,
  },
});
const CLAUDE = ".claude/projects/p/s1.jsonl";
const plane = planeRepo();

function withLogs(files, repo = plane) {
  const home = new Repo().write(files);
  const here = repo.with({ HOME: home.root });
  const show = (...args) => ok(here, "usage", "show", ...args, "--json").json();
  return { home, here, show, tokens: (tool) => show().totals.find((total) => total.tool === tool).tokens };
}

test.each([[{}], [{ requestId: "r" }]])("a Claude message counts once, by its largest copy (%j)", (request) => {
  const { tokens } = withLogs({
    [CLAUDE]: lines(...[5, 120, 5].map((output) => said("m", output, request))),
    ".config/claude/projects/p/s2.jsonl": lines(
      said("m", 120, request),
      said("m", 999, { requestId: "other", isSidechain: true }),
    ),
  });
  expect(tokens("claude")).toEqual({ input: 10, cached_input: 1000, cache_write: 0, output: 120 });
});

test("Codex's totals are differenced, and a fork's copy of its parent is dropped", () => {
  const session = (name, ...entries) => ({ [`.codex/sessions/2026/${name}.jsonl`]: lines(...entries) });
  const parent = session("p", meta("p"), counted(100));
  const fork = (name) => session(name, meta(name, { forked_from_id: "p" }), meta("p"), counted(100), counted(150));
  const inputOf = (files) => withLogs(files).tokens("codex").input;
  expect(inputOf(session("a", meta("a"), ...[100, 100, null, 100, 250].map((total) => counted(total))))).toBe(250);
  expect(inputOf({ ...parent, ...fork("f"), ".codex/archived_sessions/p.jsonl": lines(meta("p"), counted(100)) })).toBe(
    150,
  );
  expect(inputOf({ ...parent, ...fork("f"), ...fork("g") })).toBe(200);
  const within = { cached_input_tokens: 600, output_tokens: 100, reasoning_output_tokens: 40 };
  const { totals, quota } = withLogs(
    session("a", meta("a"), counted(900, within, { primary: { used_percent: 12, window_minutes: 300 } })),
  ).show();
  expect(totals[0].tokens).toEqual({ input: 300, cached_input: 600, output: 60, reasoning: 40 });
  expect(quota.windows).toEqual([{ minutes: 300, usedPercent: 12 }]);
});

test("a huge line and a half-written one are skipped and reported, and no log is unknown", () => {
  const { home, show } = withLogs({
    [CLAUDE]: `${lines(said("a", 1))}${"x".repeat(40_000_000)}\n${lines(said("b", 2))}`,
  });
  appendFileSync(home.path(CLAUDE), '{"sessionId":"s1","mess');
  const { totals, skipped } = show();
  expect([totals[0].tokens.output, skipped]).toEqual([3, [{ file: home.path(CLAUDE), lines: 2 }]]);
  expect(totals[1]).toEqual({ tool: "codex", sessions: 0, notes: ["no log was found"] });
});

test("Antigravity is a labelled range", async () => {
  const database = new (await openSqlite()).Database();
  database.run(
    "create table steps (idx, step_payload); insert into steps values (1, zeroblob(600)), (2, zeroblob(600))",
  );
  const { here } = withLogs({ ".gemini/antigravity-ide/conversations/a.db": database.export() });
  expect(ok(here, "usage").stdout).toContain("antigravity: an estimate of 200 to 600 tokens");
});

test("a task has only its recorded sessions, keeps them when it closes, and no site or report holds them", async () => {
  const repo = planeRepo();
  const { home, here, show } = withLogs(
    {
      [CLAUDE]: lines(said("a", 7_654_321, { cwd: repo.path("src") })),
      ".claude/projects/p/s1/subagents/agent-1.jsonl": lines(said("b", 0, { isSidechain: true })),
      ".claude/projects/q/s2.jsonl": lines(said("c", 5, { sessionId: "s2", cwd: `${repo.root}-other` })),
    },
    repo,
  );
  newTask(here, "t", "low");
  ok(here, "task", "start", "t");
  expect(show("t").totals[0].tokens).toBeUndefined();
  ok(here.with({ CLAUDE_CODE_SESSION_ID: "s1" }), "submit", "t", "--tool", "claude", "--summary", "Done");
  ok(here, "verify", "t");
  ok(here, "task", "done", "t");
  expect([show("--here").totals[0].sessions, show().totals[0].sessions, show("t").totals[0].cost]).toEqual([
    1,
    2,
    undefined,
  ]);
  rmSync(home.path(".claude"), { recursive: true });
  const rates = { "example-1": { input: 1, cached_input: 0, output: 2, as_of: "2026-01-01" } };
  repo.write({ ".ai/.local/billing.json": JSON.stringify({ schema_version: 1, plan: "payg", rates }) });
  expect(show("t").totals).toMatchObject([
    { tokens: { input: 20, output: 7_654_321 }, cost: { amount: expect.closeTo(15.308662, 6) } },
  ]);

  ok(here, "usage", "build");
  for (const command of [["build"], ["export", "t"]]) expect(here.docs(...command).status).toBe(0);
  expect(JSON.stringify([".ai/_site", ".ai/_reports"].map((folder) => snapshot(repo.path(folder))))).not.toMatch(
    /7,?654,?321|usage\.html/,
  );
  const url = await startServe(here);
  expect(await (await fetch(`${url}usage.html`)).text()).toMatch(/7,654,321.*15\.31 USD/);
  expect(repo.edit(".ai/.local/billing.json", ',"as_of":"2026-01-01"', "").ai("usage").output).toContain(
    'as_of" is missing',
  );
});
