// What a contract seems to say is enforced or refused, and never dropped.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { skipReason } from "../../src/model/skipped-commands.js";
import { parseContractText } from "../../src/parse/contract.js";
import { failures, ok } from "../support/plane.js";
import { commandPath, ENV, repoWith } from "../support/repo.js";
import { CODE, CONFIG, own, planeStage } from "../support/stages.js";
import { commandRefused, taskRefused } from "./refusal.js";

const contract = (terms) => `id: t1\ntitle: Fix\nrisk: low\n${terms}\n`;
const faultsOf = (terms) =>
  parseContractText(contract(terms), "t1").diagnostics.map(({ message, fix }) => `${message} ${fix}`);
const queued = (terms) => planeStage().write({ ".ai/tasks/queue/t1/task.yaml": contract(terms) });

function started(terms) {
  const repo = queued(`target_files: [src]\n${terms}`);
  ok(repo, "task", "start", "t1");
  return repo.edit(CODE, "step9 = 9", "step9 = 99");
}

test.each([
  ...["forbidden", "forbiden_files", "forbiddenFiles", "forbidden-files", "forbidden_paths"].map((key) => [
    `${key}: [secret]`,
    'Did you mean "forbidden_files"?',
  ]),
  ["command: npm test", 'Did you mean "commands"?'],
  ["comamnds: npm test", 'Did you mean "commands"?'],
  ["targets: [src]", 'Did you mean "target_files"?'],
  ["dependencies: [t0]", 'Did you mean "depends_on"?'],
  ["acceptance_criteria: [Works]", 'Did you mean "acceptance_tests"?'],
  ["scope:\n  forbidden_files: [secret]", 'Move "forbidden_files" to the top level'],
  ["isolation_strategy: read-only", 'Did you mean "readonly-research"?'],
  ["isolation_strategy: worktre", 'Did you mean "worktree"?'],
  ["commands:\n  - ! grep -rq debugger src", 'Write "! grep -rq debugger src"'],
  ["commands: ! grep -q x y", 'Write "! grep -q x y"'],
  ["commands: [ls, ! grep -q x y]", 'Write "! grep -q x y"'],
  ['commands:\n  - grep -q "Status: OK" out', 'Write "grep -q \\"Status: OK\\" out"'],
  ['forbidden_files: [src, "!src/a.js"]', "cannot be an exception"],
  ['forbidden_files: ["^src/.*$"]', "a regular expression"],
  ['forbidden_files: ["src/@(a|b).js"]', "an extended glob"],
  ["commands: |\n  npm test\n  pytest <file>", "an entry of its own"],
  ["commands: npm test && ai verify t1", "an entry of its own"],
  ['target_files: ["src/{a,b"]', "an unmatched brace"],
])("%j is an error", (terms, words) => {
  expect(faultsOf(terms)).toEqual([expect.stringContaining(words)]);
});

test.each([
  "comments: [Fine]\nowner: team\nnotes: None\nrouting_zone: a\ntarget_date: 2030-01-01\nstatus: queued",
  'commands:\n  - "! grep -q x y"\n  - test ! -f x\n  - echo "a: b"',
  "commands: |\n  ! grep -q x y\n  ls",
  'target_files: ["app/(shop)/[id]/*", "!src/ledger/**", "routes/$id.tsx"]\nisolation_strategy: patch_review',
])("%j is not", (terms) => {
  expect(faultsOf(terms)).toEqual([]);
});

test("start, lint and the gate refuse alike, and a finished task's contract is left alone", () => {
  const repo = queued("forbidden: [secret]");
  commandRefused(repo, ["task", "start", "t1"], '"forbidden" is not a known key');
  expect(repo.lint()).toMatchObject([{ code: "contract-invalid", line: 4, column: 1, severity: "error" }]);
  taskRefused(repo, "contract", '"forbidden" is not a known key');
  expect(repoWith({ ".ai/tasks/done/t1/task.yaml": contract("forbidden: [secret]") }).lint()).toEqual([]);
});

test.each([
  [".ai/config.yaml", "gate:\n  commands:\n    - ! grep -rq debugger src\n"],
  [".ai/sensors/no-debugger.md", "---\ncommand: ! grep -rq debugger src\n---\n# No debugger\n"],
])("a bare ! is refused in %s too", (path, text) => {
  expect(repoWith({ ".ai/config.yaml": "", [path]: text }).lint()).toMatchObject([
    { message: expect.stringContaining("invert") },
  ]);
});

test.each([
  [["false", "true"], false],
  [["! grep -q step9 src/retry/wait.js", "true"], false],
  [["false && true", "true"], false],
  [["set +e", "false", "test $? -eq 1"], true],
  [["for x in false true; do", "  $x", "done"], false],
  [["cd src/retry", "# It's <here>", "test -f \\", "  wait.js ||", "  false", "! grep -q broken wait.js"], true],
  [["cat <<'END' | grep -c . | grep -qx 2", "false", "<name>", "END", "if false; then", "  false", "fi"], true],
])("the block %j passes: %s", (lines, passes) => {
  const repo = started(`commands: |\n${lines.map((line) => `  ${line}`).join("\n")}`);
  expect(repo.ai("merge", "t1", "--run", "--json").json()).toMatchObject({ ready: passes, skipped: [] });
});

test("a redirection is not a placeholder", () => {
  const real = [
    "./check <fixture 2>&1",
    "sort <in >out",
    "sort <in>out",
    "./a <in 2>/dev/null",
    "diff <(a) <(b)",
    "echo '<b>'",
  ];
  const placeholders = ["ai usage show <task_id>", "pytest <test file> -q", "ls <dir>/x", "run --base=<base-ref>"];
  expect([...real, ...placeholders].filter(skipReason)).toEqual(placeholders);
});

test("a skipped command is named, and keeps the headline from being green", () => {
  const repo = started('commands: [node check.js, "pytest <file>"]');
  ok(repo, "verify", "t1");
  const { stdout } = ok(repo.commit(), "merge", "t1");
  expect(stdout).toContain("ready to merge, but 1 command was skipped");
  expect(stdout).toContain("Not run: `pytest <file>` (it has a placeholder)");
});

test("start, amend and lint refuse a sensor that only the branch has, as ai verify does", () => {
  const sensor = { ".ai/sensors/style.md": "---\ncommand: node -v\n---\n# Style\n" };
  const refusal = 'the sensor "style", which main does not have';
  commandRefused(queued("sensors: [style]").write(sensor), ["task", "start", "t1"], refusal);
  const repo = started("").write(sensor);
  commandRefused(
    repo.edit(own(repo, "task.yaml"), /$/, "sensors: [style]\n"),
    ["task", "amend", "t1", "--reason", "More"],
    refusal,
  );
  expect(repo.lint()).toMatchObject([{ code: "sensor-unknown", message: expect.stringContaining(refusal) }]);
  expect(failures(repo, "t1").contract).toBeDefined();
});

test("a bare ! in the target's policy stops all work but the task that fixes it", () => {
  const repo = planeStage("work", (main) => main.edit(CONFIG, "commands: []", "commands: [! grep -rq debugger src]"));
  repo.edit(CONFIG, "! grep -rq debugger src", '"$&"');
  ok(repo, "task", "new", "Quote it", "--id", "t1", "--risk", "low", "--target", CONFIG);
  ok(repo, "task", "start", "t1");
  ok(repo, "approve", "t1", "--key", repo.key);
  ok(repo, "merge", "--base", "main", "--run");
});

test("a report ends, and says why, where the target's policy cannot be read", () => {
  const repo = planeStage("work", (main) => main.edit(CONFIG, "commands: []", "comands: []"));
  repo
    .edit(CONFIG, "comands", "commands")
    .write({ ".ai/tasks/active/t1/task.yaml": contract("") })
    .commit();
  const args = [commandPath("docs"), "export", "t1", "--format", "md", "--out", "-"];
  const result = spawnSync(process.execPath, args, { cwd: repo.root, env: ENV, encoding: "utf8", timeout: 20_000 });
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("could not run") });
});
