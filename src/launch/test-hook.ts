// Node loads this into each program that a test command starts. In a test runner, it adds the arguments that ask for results.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import {
  askingArguments,
  CALL_SUFFIX,
  declines,
  REQUEST_VARIABLE,
  type RunnerCall,
  type RunnerRequest,
  selectingArguments,
} from "../model/runner-request.js";
import type { Runner } from "../model/schemas/extension.js";

const FIRST_NODE_WITH_SPEC_AS_DEFAULT = 23;

const isWithin = (folder: string, path: string): boolean => `${path}${sep}`.startsWith(`${folder}${sep}`);

function isThisProgram({ node_script: script, node_option: option }: Runner): boolean {
  if (option) return process.execArgv.includes(option);
  return Boolean(script && new RegExp(script).test(basename(process.argv[1] ?? "")));
}

/** The tests, and any runner that they start in turn, get the environment that they would have had. */
function hideFromTests({ added }: RunnerRequest): void {
  delete process.env[REQUEST_VARIABLE];
  for (const [name, text] of Object.entries(added)) {
    const rest = process.env[name]?.replaceAll(text, "").trim();
    if (rest) process.env[name] = rest;
    else delete process.env[name];
  }
}

function placeholders(results: string): Record<string, string> {
  const hasSpec = Number.parseInt(process.versions.node, 10) >= FIRST_NODE_WITH_SPEC_AS_DEFAULT;
  const reporter = pathToFileURL(join(import.meta.dirname, "test-reporter.js")).href;
  return { results, usual_reporter: hasSpec ? "spec" : "tap", our_reporter: reporter };
}

/** Node has already read its own options, so it must start again to take more. */
function restart(args: readonly string[]): never {
  const { status, signal } = spawnSync(process.execPath, args, { stdio: "inherit" });
  if (signal) process.kill(process.pid, signal);
  process.exit(status ?? 1);
}

function ask(runner: Runner, request: RunnerRequest): void {
  const { execArgv, argv, env } = process;
  const cwd = process.cwd();
  hideFromTests(request);
  const ownArguments = runner.node_option ? [env.NODE_OPTIONS ?? "", ...execArgv] : argv.slice(2);
  const given = ownArguments.join(" ");
  if (declines(runner, given)) return;
  const files = request.files?.filter((file) => isWithin(cwd, file));
  if (files?.length === 0) process.exit(0);

  const results = join(request.folder, `${process.pid}-${process.hrtime.bigint()}`);
  const call: RunnerCall = { runner: runner.id, argv: [process.execPath, ...execArgv, ...argv.slice(1)], cwd, env };
  writeFileSync(results + CALL_SUFFIX, JSON.stringify(call));
  const asking = askingArguments(runner, given, placeholders(results), request.isGuest);
  const selecting = files && selectingArguments(runner, files);
  if (runner.node_option) restart([...execArgv, ...asking, ...(selecting ?? argv.slice(1))]);
  // Whatever follows `--` would be taken for the name of a file.
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  argv.splice(end, 0, ...asking, ...(selecting ?? []));
}

// A daemon that a command started may outlive the request.
const requestFile = process.env[REQUEST_VARIABLE];
if (requestFile && existsSync(requestFile)) {
  const request: RunnerRequest = JSON.parse(readFileSync(requestFile, "utf8"));
  const runner = request.runners.find(isThisProgram);
  if (runner && isWithin(request.top, process.cwd())) ask(runner, request);
}
