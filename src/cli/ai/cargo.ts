// `ai cargo` and `ai cargo-cache`, which the `rust` extension turns on.
import { spawnSync } from "node:child_process";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { openPlane, type Plane } from "../../companion/open.js";
import { runProcess } from "../../companion/run/process.js";
import { withRunLock } from "../../companion/run/run.js";
import { EXIT, Failure } from "../../model/failure.js";
import { listFilesBelow } from "../../repo/task-folders.js";
import type { Invocation, Outcome } from "../command.js";
import { say, shownPath } from "../terminal.js";
import exec from "./exec.js";
import { liveOutput } from "./run-output.js";

function openRust(directory: string): Plane {
  const plane = openPlane(directory);
  if (!plane.config.policy.extensions.includes("rust"))
    throw new Failure(
      "usage",
      "The rust extension is not enabled.",
      "Add it to extensions.enabled in .ai/config.yaml.",
    );
  return plane;
}

export function cargo(call: Invocation<{ base?: string; label?: string }>): Promise<Outcome> {
  openRust(call.directory);
  const [task = "", ...args] = call.args;
  if (args.find((word) => !/^[-+]/.test(word)) === "clean")
    throw new Failure(
      "usage",
      "Cleaning is no evidence, and would disturb other runs.",
      "Run: ai cargo-cache clean --workspace --yes",
    );
  return exec({ ...call, args: [task, "cargo", ...args] });
}

export function inspect({ directory }: Invocation<object>): Outcome {
  const asked = spawnSync("cargo", ["metadata", "--no-deps", "--offline", "--format-version", "1"], {
    cwd: openRust(directory).folder,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (asked.status !== 0)
    throw new Failure("refused", `cargo metadata failed: ${asked.error?.message ?? asked.stderr.trim()}`);
  const folder: string = JSON.parse(asked.stdout).target_directory;
  const bytes = listFilesBelow(folder, "").reduce(
    (sum, name) => sum + (lstatSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
  return {
    data: { folder, bytes },
    print: () => say(`${shownPath(folder)} holds ${(bytes / 2 ** 20).toFixed(1)} MB.`),
  };
}

export async function clean({
  directory,
  options,
}: Invocation<{ workspace?: boolean; scratch?: boolean; yes?: boolean }>): Promise<Outcome> {
  const plane = openRust(directory);
  if (!options.yes || options.workspace === options.scratch)
    throw new Failure("usage", "Give --workspace or --scratch, and --yes.");
  if (options.scratch)
    return {
      data: { removed: [] },
      print: () => say("Runs use Cargo's own target folder, so there is no scratch to remove."),
    };
  const observer = liveOutput(options.json);
  const { timeoutSeconds } = plane.config.policy;
  const ran = await withRunLock(plane, observer, () =>
    runProcess(["cargo", "clean"], { root: plane.folder, timeoutSeconds, onOutput: observer.onOutput }),
  );
  return { exit: ran.exit === 0 ? EXIT.success : EXIT.refused, data: ran, print: () => undefined };
}
