// Runs `ai` or `docs` in a process that stays. Half the time of a short command goes to starting Node and warming its code.
import { execFileSync, spawn } from "node:child_process";
import {
  closeSync,
  constants,
  openSync,
  readFileSync,
  readSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { lasting, newFolder } from "./scratch.js";

const SCRIPT = join(import.meta.dirname, "resident-program.cjs");
const LOADER = ["bundle-file", "chunks"].map((name) => join(import.meta.dirname, `../../src/launch/${name}.ts`));
/** Each start of git copies the process, which is quicker with a small heap and few threads. */
const NODE_FLAGS = ["--max-semi-space-size=2", "--single-threaded"];

/** Unlike Node's own pipes, a named one can be waited on without giving way, so tests need no `await`. */
function openPipe(path) {
  execFileSync("mkfifo", [path]);
  // Opening one end would wait for the other.
  const bothEnds = openSync(path, constants.O_RDWR);
  const ends = { reading: openSync(path, "r"), writing: openSync(path, "w") };
  closeSync(bothEnds);
  return ends;
}

function takeText(path) {
  const text = readFileSync(path, "utf8");
  truncateSync(path);
  return text;
}

/** Gives a function that runs one command. Its `status` is null if the process died. */
function startResident(launcher, env) {
  const folder = lasting(newFolder);
  const [requestFile, stdoutFile, stderrFile] = ["request", "stdout", "stderr"].map((name) => join(folder, name));
  const asked = openPipe(join(folder, "asked"));
  const answered = openPipe(join(folder, "answered"));
  const itsEnds = [openSync(stdoutFile, "a"), openSync(stderrFile, "a"), asked.reading, answered.writing];
  buildSync({ entryPoints: LOADER, format: "cjs", outdir: folder, outExtension: { ".js": ".cjs" } });
  // It ends with this process, whose end closes the pipe.
  spawn(process.execPath, [...NODE_FLAGS, SCRIPT, launcher, requestFile, folder], {
    env,
    stdio: ["ignore", ...itsEnds],
  }).unref();
  for (const descriptor of itsEnds) closeSync(descriptor);

  return (request) => {
    writeFileSync(requestFile, JSON.stringify(request));
    writeSync(asked.writing, "\n");
    const answer = Buffer.alloc(1);
    const isAlive = readSync(answered.reading, answer) === 1;
    return { status: isAlive ? answer[0] : null, stdout: takeText(stdoutFile), stderr: takeText(stderrFile) };
  };
}

const residents = new Map();

export function runInResident({ name, launcher, args, folder }, env) {
  if (!residents.has(name)) residents.set(name, startResident(launcher, env));
  const result = residents.get(name)({ name, args, folder });
  if (result.status === null) residents.delete(name);
  return result;
}

const startedBefore = new Set();

/** A worker's first run of each command shows that it works from a cold start. TEST_PROCESSES=cold asks that of every run. */
export function needsOwnProcess(name, [word]) {
  const command = `${name} ${word}`;
  const isFirst = !startedBefore.has(command);
  startedBefore.add(command);
  // The launcher gives the hook a bundle of its own.
  return isFirst || word === "hook" || process.env.TEST_PROCESSES === "cold";
}
