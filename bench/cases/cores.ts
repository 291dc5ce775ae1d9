// The cold build and its peer on 1, 2, 4 and more cores. Without `taskset` there are no such cases.
import { spawnSync } from "node:child_process";
import type { Case } from "../case.js";
import { times } from "../plane/random.js";
import { COLD_BUILD, PEER_BUILD } from "./reader.js";

/** The numbers of the cores that this process may use, which `taskset` prints as "…: 0-3,8". */
function allowedCores(): number[] {
  const { status, stdout } = spawnSync("taskset", ["--cpu-list", "--pid", String(process.pid)], { encoding: "utf8" });
  if (status !== 0) return [];
  const ranges = stdout.slice(stdout.lastIndexOf(":") + 1).split(",");
  return ranges.flatMap((range) => {
    const [first = 0, last = first] = range.split("-").map(Number);
    return times(last - first + 1, (at) => first + at);
  });
}

const CORES = allowedCores();
const isPowerOfTwo = (count: number): boolean => Number.isInteger(Math.log2(count));
const COUNTS = CORES.map((_, at) => at + 1).filter((count) => isPowerOfTwo(count) || count === CORES.length);

function onCores(subject: Case, count: number): Case {
  const list = CORES.slice(0, count).join(",");
  return {
    ...subject,
    name: `${subject.name}-on-${count}`,
    commands: (space) => subject.commands?.(space).map((command) => ["taskset", "--cpu-list", list, ...command]) ?? [],
    baseline: subject.baseline && `${subject.baseline}-on-${count}`,
    speedUpOver: `${subject.name}-on-1`,
  };
}

export const CORE_CASES = COUNTS.flatMap((count) => [onCores(PEER_BUILD, count), onCores(COLD_BUILD, count)]);
