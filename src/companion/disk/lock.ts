// Locks between processes. A holder keeps its lock fresh, so the lock of one that was killed lapses by itself.
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../model/failure.js";
import { LOCAL_FOLDER } from "../../model/paths.js";
import { errorCode } from "../../repo/files.js";
import { localFolder } from "../../repo/local.js";

const HEARTBEAT_MILLISECONDS = 1000;
const LAPSE_MILLISECONDS = 6000;
const RETRY_MILLISECONDS = 50;
const TRIES_BEFORE_NOTICE = 20;

export interface LockOptions {
  readonly patienceSeconds: number;
  /** Called once, if the wait grows long. */
  readonly onWait?: () => void;
}

/** Waits for the lock, and gives the function that releases it. */
async function acquire(root: string, name: string, { patienceSeconds, onWait }: LockOptions, onLost: () => void) {
  // Many commands that import this file only read.
  const { lock } = (await import("proper-lockfile")).default;
  const options = { realpath: false, stale: LAPSE_MILLISECONDS, update: HEARTBEAT_MILLISECONDS, onCompromised: onLost };
  const path = join(localFolder(root), name);
  const deadline = performance.now() + patienceSeconds * 1000;
  for (let tries = 1; ; tries++) {
    try {
      return await lock(path, options);
    } catch (error) {
      if (errorCode(error) !== "ELOCKED") throw error;
    }
    if (performance.now() > deadline)
      throw new Failure(
        "conflict",
        `Another command has held the ${name} lock for over ${patienceSeconds} seconds.`,
        "Let it finish, then try again.",
      );
    if (tries === TRIES_BEFORE_NOTICE) onWait?.();
    await sleep(RETRY_MILLISECONDS);
  }
}

/** `work` gets a function that throws if the lock has been lost, to call before each write. */
export async function withLock<Value>(
  root: string,
  name: string,
  options: LockOptions,
  work: (assertHeld: () => void) => Promise<Value>,
): Promise<Value> {
  let lost = false;
  const release = await acquire(root, name, options, () => {
    lost = true;
  });
  function assertHeld(): void {
    if (lost)
      throw new Failure("conflict", `The ${name} lock was lost, as after the machine slept.`, "Run the command again.");
  }
  try {
    return await work(assertHeld);
  } finally {
    if (!lost) await release();
  }
}

export function isLockHeld(root: string, name: string): boolean {
  const stats = statSync(join(root, LOCAL_FOLDER, `${name}.lock`), { throwIfNoEntry: false });
  return stats !== undefined && Date.now() - stats.mtimeMs < LAPSE_MILLISECONDS;
}
