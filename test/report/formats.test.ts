// The formats, what can be exported, and where it is written.
import { expect, test } from "vitest";
import { newTask, ok } from "../support/plane.js";
import { commandPath } from "../support/repo.js";
import { buildSite, textOf } from "../support/site.js";
import { readyStage, review, workedStage } from "../support/stages.js";
import { exported, FORMATS, factsOf, rulingOf } from "./report.js";

test("a comment on 3,000 files opens with the verdict, fits, and counts what it left out", () => {
  const files = Array.from({ length: 2998 }, (_, at) => [`src/retry/決済/file-${at}.js`, `${at}\n`]);
  const repo = workedStage("low").write({ ...Object.fromEntries(files), "secret/z.txt": "x\n" });
  const comment = exported(repo, "t1", "--format", "md");
  expect(comment).toMatch(/^## ❌ Not ready to merge: t1\n/);
  expect(Buffer.byteLength(comment)).toBeLessThan(65_536);
  expect(comment).toContain("| secret/z.txt | ❌ **Forbidden** |");
  const left = /Left out to fit a comment:\*\* ([\d,]+) files/.exec(comment)[1].replace(",", "");
  expect(comment.match(/\| \+\d+ −\d+ \|/g).length + Number(left)).toBe(3000);
});

test("an author's words stay words in a comment", () => {
  const said = [
    "/merge @all @_team #12 !34 other/repo#5 GH-6 a@example.com :tada:",
    "[a](https://example.com) WWW.example.com <img src=x> **b** `c` | d &amp; <!-- e",
  ];
  const repo = workedStage("medium");
  review(repo, "revise", "claude", ...said.flatMap((text) => ["--finding", text]), "--blocking", "One\n/close");
  const comment = exported(repo, "t1", "--format", "md");
  const { files, site } = buildSite(repo.write({ "docs/comment.md": comment }));
  const page = site.read(Object.keys(files).find((path) => /comment.*\.html$/.test(path)));
  const cells = page.match(/<td>.*?<\/td>/gs).filter((cell) => /merge @|WWW/.test(cell));
  expect(cells.map((cell) => textOf(cell).replaceAll("\u200b", ""))).toEqual(said);
  expect(cells.join("").replace(/<\/?td>/g, "")).not.toContain("<");
  // A forge looks for these in the rendered text.
  expect(textOf(cells.join(" ")).match(/[@#!]\w|GH-\d|www\.|:\/\/|:\w+:/gi)).toBeNull();
  expect(comment).not.toMatch(/^\s*\//m);
});

test("JSON has the gate's own checks, and the diff", () => {
  const repo = readyStage("medium");
  const { ready, tasks } = factsOf(repo, "t1");
  expect(ready).toBe(true);
  expect(tasks[0].verdict.checks).toEqual(repo.ai("merge", "t1", "--json").json().checks);
  expect(tasks[0].files).toMatchObject([{ path: "src/retry/wait.js", standing: "allowed", added: 1, removed: 1 }]);
});

test("--base takes the tasks that the branch works on, and --feature its queued ones too", () => {
  const repo = readyStage("low");
  newTask(repo, "t2", "low");
  const summary = (...args) => factsOf(repo, ...args).tasks.map(({ id, ready }) => `${id} ${ready}`);
  expect(summary("--base", "main")).toEqual(["t1 true"]);
  expect(summary("--feature", "retries")).toEqual(["t1 true", "t2 false"]);
  expect(rulingOf(exported(repo.write({ "stray.js": "1\n" }), "--base", "main"))).toMatch(/Not ready.*stray\.js/);
  for (const args of [[], ["--feature", "none"], ["t1", "--feature", "retries"]])
    expect(repo.docs("export", ...args).status).toBe(2);
});

test.each(FORMATS)("%s is the same bytes twice, also when redirected into the repository", (format) => {
  const repo = readyStage("low");
  const first = exported(repo, "t1", "--format", format);
  const command = [process.execPath, commandPath("docs"), "export", "t1", "--format", format, "--out", "-"];
  expect(repo.run("sh", ["-c", `"$@" > report.${format}`, "sh", ...command]).status).toBe(0);
  expect(repo.read(`report.${format}`)).toBe(first);
  expect(repo.docs("export", "--check", `report.${format}`).status).toBe(0);
  ok(repo, "merge", "t1");
});

test("a report replaces a report, and no other file", () => {
  const repo = workedStage("low").write({ "notes.md": "Mine\n" });
  const statuses = ["notes.md", "report.md", "report.md"].map((out) => repo.docs("export", "t1", "--out", out).status);
  expect(statuses.map(Boolean)).toEqual([true, false, false]);
  expect(repo.read("notes.md")).toBe("Mine\n");
});
