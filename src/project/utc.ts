// Mermaid lays out dates in local time, and a time zone belongs to the whole process, its workers included.

let users = 0;
let original: string | undefined;

/** Runs `work` with the process in UTC. */
export async function inUtc<Value>(work: () => Promise<Value>): Promise<Value> {
  if (users++ === 0) {
    original = process.env.TZ;
    process.env.TZ = "UTC";
  }
  try {
    return await work();
  } finally {
    if (--users === 0) {
      if (original === undefined) delete process.env.TZ;
      else process.env.TZ = original;
    }
  }
}
