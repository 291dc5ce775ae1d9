// Locks between processes. A holder keeps its lock fresh, so the lock of one that was killed lapses by itself.
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { Failure } from "../../model/failure.js";
import { LOCAL_FOLDER } from "../../model/paths.js";
import { errorCode } from "../../repo/files.js";
import { localFolder } from "../../repo/local.js";

const HEARTBEAT_MILLISECONDS = 1000;
const LAPSE_MILLISECONDS = 6000;

export interface LockOptions {
  readonly patienceSeconds: number;
  /** Called once, if the wait grows long. */
  readonly onWait?: () => void;
}

/** `work` gets a function that throws if the lock has been lost, to call before each write. */
export async function withLock<Value>(
  root: string,
  name: string,
  { patienceSeconds, onWait }: LockOptions,
  work: (assertHeld: () => void) => Promise<Value>,
): Promise<Value> {
  let lost = false;
  const options = {
    realpath: false,
    stale: LAPSE_MILLISECONDS,
    update: HEARTBEAT_MILLISECONDS,
    onCompromised: () => (lost = true),
  };
  const path = join(localFolder(root), name);
  const deadline = performance.now() + patienceSeconds * 1000;
  let release: (() => Promise<void>) | undefined;
  for (let tries = 1; !release; tries++) {
    release = await lock(path, options).catch(async (error) => {
      if (errorCode(error) !== "ELOCKED") throw error;
      if (performance.now() > deadline)
        throw new Failure(
          "conflict",
          `Another command has held the ${name} lock for over ${patienceSeconds} seconds.`,
          "Let it finish, then try again.",
        );
      if (tries === 20) onWait?.();
      return sleep(50, undefined);
    });
  }
  try {
    return await work(() => {
      if (lost)
        throw new Failure(
          "conflict",
          `The ${name} lock was lost, as after the machine slept.`,
          "Run the command again.",
        );
    });
  } finally {
    if (!lost) await release();
  }
}

export function isLockHeld(root: string, name: string): boolean {
  const stats = statSync(join(root, LOCAL_FOLDER, `${name}.lock`), { throwIfNoEntry: false });
  return stats !== undefined && Date.now() - stats.mtimeMs < LAPSE_MILLISECONDS;
}
