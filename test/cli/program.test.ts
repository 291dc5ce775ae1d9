// What a handler gets for a command line, which must be what its type says.
import { afterEach, expect, test, vi } from "vitest";
import { withHandlers } from "../../src/cli/command.js";
import { runProgram } from "../../src/cli/program.js";

const TABLE = {
  "task new": {
    args: ["<title>", "[owner]", "[labels...]"],
    summary: "Queue a task",
    flags: {
      "--reason <text>": { help: "why", required: true },
      "--depends-on <task>": { help: "after what", repeats: true },
      "--risk <level>": { help: "how risky", choices: ["low", "high"] },
      "--limit <number>": { help: "how many", default: "10" },
      "--dry-run": { help: "change nothing" },
      "--no-cache": { help: "use no cache" },
    },
  },
};

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

async function run(line) {
  const handler = vi.fn(() => ({ data: {}, print: () => undefined }));
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  vi.spyOn(process, "argv", "get").mockReturnValue(["node", "ai", ...line.split(" ")]);
  // The program would otherwise end this process once it is idle.
  vi.spyOn(process, "once").mockReturnValue(process);
  await runProgram("ai", { summary: "", commands: withHandlers(TABLE, { "task new": async () => handler }) });
  return { given: handler.mock.calls[0]?.[0], exit: process.exitCode, error: stderr.mock.calls.join("") };
}

test("what is left out is undefined, an empty list, false or its default", async () => {
  const { given } = await run("task new Title --reason Why");
  expect(given.args).toEqual(["Title", undefined, []]);
  expect(given.options).toEqual({ reason: "Why", limit: "10", dryRun: false, cache: true, json: false });
});

test("what is given arrives under its name in camel case, and a choice in lower case", async () => {
  const flags = "--reason Why --depends-on A --depends-on b --risk HIGH --limit 3 --dry-run --no-cache";
  const { given } = await run(`task new Title me one two ${flags}`);
  expect(given.args).toEqual(["Title", "me", ["one", "two"]]);
  expect(given.options).toMatchObject({ dependsOn: ["A", "b"], risk: "high", limit: "3", dryRun: true, cache: false });
});

test.each([
  ["task new --reason Why", "missing required argument 'title'"],
  ["task new Title", "'--reason <text>' not specified"],
  ["task new Title --reason Why --risk medium", "Allowed choices are low, high"],
  ["task new Title --reason Why --depend-on a", "unknown option '--depend-on'"],
])("`%s` never reaches the handler", async (line, message) => {
  expect(await run(line)).toEqual({ given: undefined, exit: 2, error: expect.stringContaining(message) });
});
