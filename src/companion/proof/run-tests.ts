// Runs one command, and reads the result of each test that it ran.
import { existsSync, mkdtempSync, readdirSync } from "node:fs";
import { basename, join, sep } from "node:path";
import type { BranchFacts } from "../../gate/case/facts.js";
import type { CommandRun } from "../../model/events.js";
import { CALL_SUFFIX, type RunnerCall, type RunnerRequest } from "../../model/runner-request.js";
import type { Runner } from "../../model/schemas/extension.js";
import type { OutputReader, TestResult } from "../../model/test-results.js";
import { cargoLineReader } from "../../parse/results/cargo-lines.js";
import { goEventReader } from "../../parse/results/go-events.js";
import { parseJestJson } from "../../parse/results/jest-json.js";
import { type FindFile, parseJunit } from "../../parse/results/junit.js";
import { parseNodeLines } from "../../parse/results/node-lines.js";
import { type ProcessOptions, runProcess } from "../run/process.js";
import { askingCommand, askingEnvironment, resultsFileOf, runnerNamedIn } from "./ask-runners.js";
import { folderOfCommand, fromRoot, type TestPlaces } from "./test-places.js";
import { firstLineOf, readWritten, watchFiles } from "./written-files.js";

/** What every run of one experiment shares. */
export interface Lab {
  readonly branch: BranchFacts;
  readonly runners: readonly Runner[];
  readonly places: TestPlaces;
  readonly scratch: string;
}

export interface TestOptions extends ProcessOptions {
  /** The top of the git repository that `root` is in. */
  readonly top: string;
  readonly isGuest: RunnerRequest["isGuest"];
  /** The only test files to run, from the root. */
  readonly files?: readonly string[];
  /** A runner to start in the command's place. */
  readonly call?: RunnerCall;
}

export interface TestRun {
  readonly ran: CommandRun;
  /** Undefined where there is only the exit code. */
  readonly results?: readonly TestResult[];
  /** The runners that gave them. A JUnit file of the policy's has none. */
  readonly runners: readonly Runner[];
  readonly calls: readonly RunnerCall[];
  /** Why a file of results could not be read. */
  readonly fault?: string;
}

interface ResultsFile {
  readonly file: string;
  readonly name: string;
  readonly runner?: Runner;
}

function parseResults(text: string, format: Runner["format"], findFile: FindFile): TestResult[] {
  if (format === "jest") return parseJestJson(text);
  return format === "node" ? parseNodeLines(text) : parseJunit(text, findFile);
}

function outputReaderFor(command: string, runner: Runner | undefined, { places }: Lab): OutputReader | undefined {
  if (runner?.format === "cargo") return cargoLineReader();
  if (runner?.format !== "go") return undefined;
  const { read, results } = goEventReader(/\s-v\b/.test(command));
  return { read, results: () => results().map((result) => ({ ...result, file: places.folderOfImport(result.file) })) };
}

/** Each start of a runner in Node leaves its call, and beside that its results. */
function readCalls(folder: string): { call: RunnerCall; file: string }[] {
  const names = readdirSync(folder).filter((name) => name.endsWith(CALL_SUFFIX));
  return names.sort().map((name) => ({
    call: JSON.parse(readWritten(join(folder, name))),
    file: join(folder, name.slice(0, -CALL_SUFFIX.length)),
  }));
}

function readFiles(files: readonly ResultsFile[], findFile: FindFile): Pick<TestRun, "results" | "fault"> {
  const lists: TestResult[][] = [];
  for (const { file, name, runner } of files) {
    try {
      lists.push(parseResults(readWritten(file), runner?.format ?? "junit", findFile));
    } catch (error) {
      return { fault: `${name} could not be read. ${firstLineOf(error)}` };
    }
  }
  return { results: lists.length > 0 ? lists.flat() : undefined };
}

const scriptsOf = ({ packages, basePackages }: BranchFacts): string[] =>
  [...packages, ...basePackages].flatMap((one) => [...one.scripts.values()]);

/** A runner says where it has written the results that we asked for, which is nothing to the user. */
function withoutNotice(output: string, folder: string): string {
  const lines = output.split(/(?<=\n)/);
  return lines.filter((line) => !line.includes(`${sep}${basename(folder)}${sep}`)).join("");
}

export async function runTests(lab: Lab, command: string, options: TestOptions): Promise<TestRun> {
  const { root, top, isGuest, call } = options;
  const runners = lab.branch.policy.askRunners ? lab.runners : [];
  const folder = mkdtempSync(join(lab.scratch, "run-"));
  const request = { runners, top, folder, isGuest, files: options.files?.map((file) => join(root, file)) };
  const given = { ...process.env, ...options.env };
  const env = { ...given, ...askingEnvironment(command, scriptsOf(lab.branch), request, given) };
  const named = call ? undefined : runnerNamedIn(command, runners);
  const reader = outputReaderFor(command, named, lab);
  const writtenSince = watchFiles(root, lab.branch.policy.testResults);

  const line = named ? askingCommand(command, named, request) : command;
  const onOutput: ProcessOptions["onOutput"] = (chunk, stream) =>
    options.onOutput(
      chunk.includes(basename(folder)) ? Buffer.from(withoutNotice(String(chunk), folder)) : chunk,
      stream,
    );
  const started = { ...options, folder: call?.cwd, env, readLine: reader?.read, onOutput };
  const ran = await runProcess(call?.argv ?? line, started);

  const calls = readCalls(folder);
  const candidates = [
    ...calls.map(({ call, file }) => ({ file, runner: runners.find(({ id }) => id === call.runner) })),
    ...runners.map((runner) => ({ file: resultsFileOf(folder, runner), runner })),
  ];
  const asked = candidates
    .filter(({ file }) => existsSync(file))
    .map(({ file, runner }) => ({ file, runner, name: `The results of ${runner?.id}` }));
  const ofPolicy = asked.length > 0 ? [] : writtenSince().map((name) => ({ file: join(root, name), name }));
  const read = readFiles([...asked, ...ofPolicy], lab.places.fileFinder(folderOfCommand(command)));
  // A runner that failed before its first test, as when the code does not compile, has said nothing of any.
  const printed = reader?.results() ?? [];
  const hasSpoken = reader !== undefined && (printed.length > 0 || ran.exit === 0);
  const results = hasSpoken ? [...printed, ...(read.results ?? [])] : read.results;
  return {
    ran: { ...ran, command, tail: withoutNotice(ran.tail, folder) },
    // A run that was cut off has not said how its other tests do.
    results: ran.exit === null ? undefined : results?.map((result) => fromRoot(root, result)),
    runners: [...asked.map(({ runner }) => runner), hasSpoken ? named : undefined].flatMap((runner) => runner ?? []),
    calls: calls.map((one) => one.call),
    fault: read.fault,
  };
}
