// `docs export`: one task, whole, in one file.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exampleRepo, repoWith } from "../support/repo.js";
import { contract, PNG, textOf } from "../support/site.js";

const ID = "task_03_retry_backoff";
const TASK = `.ai/tasks/done/${ID}`;
const example = exampleRepo();
const record = (name) => JSON.parse(example.read(`${TASK}/${name}.yaml`));
const picture = (name) => readFileSync(example.path(TASK, `evidence/waits-${name}.png`), "base64");

function report(repo, id) {
  const run = repo.docs("export", id, "--json");
  expect(run.status, run.output).toBe(0);
  return readFileSync(run.json().out, "utf8");
}

test("holds the contract, every receipt, finding and picture, and the closeout", () => {
  const html = report(example, "task_03");
  const receipts = ["executor.attempt-1", "qa.round-1", "executor", "qa"].map((name) => record(`receipt.${name}`));
  const said = [
    "The worker gives up after eight attempts.",
    ...receipts.flatMap(({ decision, context_items }) => [decision.outcome, ...context_items.map((it) => it.summary)]),
    ...record("evidence").items.map(({ test, claim }) => test ?? claim),
    ...record("task-closeout").context_dispositions.map(({ rationale }) => rationale),
  ];
  for (const sentence of said) expect(textOf(html)).toContain(sentence.replaceAll("`", ""));
  for (const name of ["expected", "result"]) expect(html.includes(picture(name))).toBe(true);
  expect(html.match(/<script|<link|\ssrc="(?!data:)/g)).toBeNull();
  expect([example.has(`.ai/_reports/${ID}.html`), example.git("status", "--porcelain")]).toEqual([true, ""]);
});

test("a picture that differs from its hash is marked and not shown", () => {
  const html = report(exampleRepo().write({ [`${TASK}/evidence/waits-result.png`]: PNG }), ID);
  expect(textOf(html)).toContain("its hash differs");
  expect([html.includes(PNG.toString("base64")), html.includes(picture("expected"))]).toEqual([false, true]);
});

test("receipts that break their schema, or are free-form, are shown whole and marked", () => {
  const receipts = {
    "receipt.qa.yaml": JSON.stringify({
      decision: { status: "revise", why: "said-1." },
      gates: [{ gate_id: "said-2.", command: "said-3.", status: "fail", evidence_refs: ["said-4."] }],
      context_items: [{ kind: "blocking", summary: "said-5.", evidence_refs: ["said-6."], more: { deep: "said-7." } }],
    }),
    "receipt.executor.yaml": "summary: said-8.\nchanges:\n  - file: said-9.\n",
    "receipt.old.yaml": "said-10. and: then: [said-11.",
    "receipt.words.yaml": "Only said-12. in prose",
  };
  const repo = repoWith({});
  for (const [name, content] of Object.entries({ ...receipts, "task.yaml": contract("t"), "brief.md": "said-13." }))
    repo.write({ [`.ai/tasks/active/t/${name}`]: content });
  const text = textOf(report(repo, "t"));
  expect(Array.from({ length: 13 }, (_, at) => `said-${at + 1}.`).filter((word) => !text.includes(word))).toEqual([]);
  expect(text.match(/Not schema-valid/g).length).toBeGreaterThanOrEqual(4);
});

test("a note that git ignores stays out", () => {
  const repo = exampleRepo().write({
    [`${TASK}/.gitignore`]: "private.md",
    [`${TASK}/private.md`]: "Private words",
    [`${TASK}/public.md`]: "Public words",
  });
  expect(report(repo, ID).match(/P\w+ words/g)).toEqual(["Public words"]);
});

test("other tasks and documents make no difference, however broken", () => {
  const repo = exampleRepo().write({
    ".ai/tasks/queue/task_08_status_page/task.yaml": Buffer.from([0xff, 0xfe, 0]),
    ".ai/tasks/queue/task_09/brief.md": "# No contract",
    "docs/glossary.md": "---\n: [\n---",
  });
  // Whatever opened this pipe would wait for ever.
  expect(repo.run("mkfifo", [".ai/tasks/queue/task_09/task.yaml"]).status).toBe(0);
  expect(repo.docs("export", ID, "--out", "new/report.html").status).toBe(0);
  // The stamp covers the commit, which the two repositories need not share.
  const unstamped = (html) => html.replace(/<!--.*?-->/, "");
  expect(unstamped(repo.read("new/report.html")) === unstamped(report(example, ID))).toBe(true);
});

test.each([
  ["task_03_retry_bakoff", `Did you mean "${ID}"?`],
  ["task_0", "fits 8 tasks"],
  ["../../docs", "There is no task"],
])("%s exits 2", (typed, message) => {
  expect(example.docs("export", typed)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("--out that names a folder is wrong usage", () => {
  expect(example.docs("export", ID, "--out", "docs").status).toBe(2);
});
