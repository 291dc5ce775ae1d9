// Antigravity logs no tokens, so they are bounded by the size of its conversations.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../repo/package-files.js";
import { findLogs, type Skipped } from "./logs.js";

const FEWEST_BYTES_A_TOKEN = 3;
const MOST_BYTES_A_TOKEN = 6;

export interface Estimate {
  readonly conversations: number;
  /** If every step was read once. */
  readonly low: number;
  /** If every step sent all the earlier ones again. */
  readonly high: number;
}

export async function estimateAntigravity(skipped: Skipped): Promise<Estimate | undefined> {
  const paths = findLogs(join(homedir(), ".gemini/antigravity-ide/conversations"), ".db");
  if (paths.length === 0) return undefined;
  const { default: openSqlite } = await import("sql.js");
  const { Database } = await openSqlite({ locateFile: () => packagePath("dist/sqlite.wasm") });
  let conversations = 0;
  let bytesOnce = 0;
  let bytesResent = 0;
  for (const path of paths) {
    const database = new Database(readFileSync(path));
    try {
      const [steps] = database.exec("select length(cast(step_payload as blob)) from steps order by idx");
      let soFar = 0;
      for (const [bytes] of steps?.values ?? []) {
        soFar += Number(bytes);
        bytesResent += soFar;
      }
      bytesOnce += soFar;
      conversations++;
    } catch {
      skipped.set(path, 1);
    } finally {
      database.close();
    }
  }
  if (conversations === 0) return undefined;
  const low = Math.round(bytesOnce / MOST_BYTES_A_TOKEN);
  const high = Math.round(bytesResent / FEWEST_BYTES_A_TOKEN);
  return { conversations, low, high };
}
