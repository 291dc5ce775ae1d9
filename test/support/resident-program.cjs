// Keeps the bundled program loaded, and runs one command line after another for `resident.ts`.
const { readFileSync, readSync, writeSync } = require("node:fs");
const { dirname, join } = require("node:path");

const ASKED = 3;
const ANSWERED = 4;
const [launcher, requestFile, built] = process.argv.slice(2);
const bundle = join(dirname(launcher), "program/program.cjs");
const environment = { ...process.env };

const { openBundle } = require(join(built, "bundle-file.cjs"));
const { runBundle } = require(join(built, "chunks.cjs"));
const program = runBundle(openBundle(bundle));

/** Undoes what a command leaves in its process: `--env` and `--set`, its listeners and its exit code. */
function reset() {
  for (const name of Object.keys(process.env)) if (!(name in environment)) delete process.env[name];
  for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners("error");
  process.exitCode = 0;
}

async function runNext() {
  const hasEnded = readSync(ASKED, Buffer.alloc(1)) === 0;
  if (hasEnded) return;
  const { name, folder, args } = JSON.parse(readFileSync(requestFile, "utf8"));
  process.chdir(folder);
  process.argv = [process.execPath, launcher, ...args];
  const { run } = await program.exports[name]();
  await run();
}

// The program calls this once nothing is left to do, so a command that would never end does not end here either.
process.exit = () => {
  writeSync(ANSWERED, Buffer.of(process.exitCode ?? 0));
  reset();
  setImmediate(runNext);
};

runNext();
