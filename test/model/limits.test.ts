// Past a limit comes a finding, within a small heap and the test's time.
import { expect, test } from "vitest";
import { LIMITS } from "../../src/model/limits.js";
import { ok, taskPath } from "../support/plane.js";
import { repoWith } from "../support/repo.js";
import { begin, empty } from "../support/task-stages.js";

const CAPPED = { NODE_OPTIONS: "--max-old-space-size=256" };
const front = (yaml) => `---\n${yaml}\n---\n# Page\n`;
const diagram = (body) => `\`\`\`mermaid\nflowchart LR\n${body}\`\`\`\n`;
const levels = Array.from({ length: 11 }, (_, at) => `l${at + 1}: &l${at + 1} [${Array(9).fill(`*l${at}`)}]`);

test.each([
  ["size", "a ".repeat(LIMITS.sourceBytes), /larger than 16 MB/],
  ["quotes", `${">".repeat(200_000)} a`, /nests more/],
  ["lists", `${"- ".repeat(200_000)}a`, /nests more/],
  ["numbered lists in quotes", `${"> 1. ".repeat(100_000)}a`, /nests more/],
  ["HTML", "<div>".repeat(100_000), /nests more/],
  ["YAML nesting", front(`a: ${"[".repeat(100_000)}${"]".repeat(100_000)}`), /nest|depth/i],
  ["YAML aliases", front(["l0: &l0 [a, a]", ...levels].join("\n")), /alias/i],
  ["diagram text", diagram("A --> B\n".repeat(100_000)), /characters|large|long/],
  ["diagram edges", diagram(Array.from({ length: 2000 }, (_, at) => `a${at}-->b${at}\n`).join("")), /edge/i],
])("past the limit on %s", { timeout: 15_000 }, (_, text, message) => {
  const repo = repoWith({ "a.md": text }).with(CAPPED);
  expect(
    repo
      .lint()
      .map((finding) => finding.message)
      .join(),
  ).toMatch(message);
  expect(repo.docs("build").status).toBe(0);
});

test("a flood of output keeps its end, and a huge change is listed without its diff", { timeout: 30_000 }, () => {
  const flood = `node -e "process.stdout.write('x'.repeat(1e8) + ' the end')"`;
  const repo = begin(empty(), "t1", "low", { flags: ["--command", flood] }).with(CAPPED);
  repo.write({ "src/retry/huge.js": "a = 1;\n".repeat(3_000_000) });
  ok(repo, "verify", "t1");
  const log = repo.read(taskPath(repo, "t1", "events.jsonl"));
  expect([log.includes("x the end"), log.length < 20_000]).toEqual([true, true]);
  const report = repo.docs("export", "t1", "--out", "-").stdout;
  expect([/huge\.js/.test(report), report.length < 200_000]).toEqual([true, true]);
});
