// Starts `ai` or `docs`. Each subcommand has a cache of its own, so that it loads no code that it will not run.
import { subscribe } from "node:diagnostics_channel";
import { EXIT, type Failure } from "../model/failure.js";
import { loadProgram } from "./load.js";
import { nodeFailure } from "./node-version.js";
import { tuneV8 } from "./tune.js";

const FLAG_WITH_VALUE = /^(?:-C|--env|--set)$/;
/** The word becomes part of a file's name. */
const PLAIN_WORD = /^[a-z-]{1,16}$/;

/** The first word that is neither a flag nor a flag's value. It is a guess, since the commands are yet to be loaded. */
export function typedCommand(): string {
  const args = process.argv.slice(2);
  const first = args.find((word, at) => !word.startsWith("-") && !FLAG_WITH_VALUE.test(args[at - 1] ?? ""));
  return first && PLAIN_WORD.test(first) ? first : "help";
}

/** It uses no colour, which Node 18 has no function for. */
async function refuse({ kind, message, fix }: Failure): Promise<void> {
  const { complain, sayJson } = await import("../cli/terminal.js");
  process.exitCode = EXIT[kind];
  if (process.argv.includes("--json")) sayJson("error", { exit: EXIT[kind], message, fix });
  complain(`error: ${message} ${fix}`);
}

export async function launch(name: "ai" | "docs"): Promise<void> {
  const failure = nodeFailure();
  if (failure) return refuse(failure);
  const typed = typedCommand();
  tuneV8({ startsThreads: name === "docs" && typed !== "export" });
  const { program, keepCache } = loadProgram(`${name}-${typed}`);
  // The program names the command once it has accepted the command line.
  subscribe("casefile:command", (command) => {
    if (command === typed) keepCache();
  });
  const { run } = await program[name]();
  await run();
}
