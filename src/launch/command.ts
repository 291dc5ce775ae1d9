// Starts `ai` or `docs`. Each subcommand has a cache of its own, so that it loads no code that it will not run.
import { subscribe } from "node:diagnostics_channel";
import { loadProgram } from "./load.js";
import { tuneForLongRuns } from "./tune.js";

const TAKES_A_VALUE = /^(?:-C|--env|--set)$/;

/** A guess, since the table of commands is in the bundle that is yet to be loaded. */
export function typedCommand(): string {
  const args = process.argv.slice(2);
  const first = args.find((word, at) => !word.startsWith("-") && !TAKES_A_VALUE.test(args[at - 1] ?? ""));
  return first && /^[a-z-]{1,16}$/.test(first) ? first : "help";
}

export async function launch(name: "ai" | "docs"): Promise<void> {
  const typed = typedCommand();
  if (name === "docs" && typed !== "export") tuneForLongRuns();
  const { program, keepCache } = loadProgram(`${name}-${typed}`);
  // The program names the command once it has accepted the command line.
  subscribe("casefile:command", (command) => {
    if (command === typed) keepCache();
  });
  const { run } = await program[name]();
  await run();
}
