// Runs work in UTC. Mermaid lays out dates in local time, and a time zone belongs to the whole process, workers included.

let running = 0;
let originalZone: string | undefined;

function restoreZone(): void {
  if (originalZone === undefined) delete process.env.TZ;
  else process.env.TZ = originalZone;
}

/** Calls may overlap. The zone is restored when the last of them ends. */
export async function inUtc<Value>(work: () => Promise<Value>): Promise<Value> {
  if (running === 0) {
    originalZone = process.env.TZ;
    process.env.TZ = "UTC";
  }
  running++;
  try {
    return await work();
  } finally {
    running--;
    if (running === 0) restoreZone();
  }
}
