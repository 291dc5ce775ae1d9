import { examine } from "../../companion/setup/doctor.js";
import { EXIT } from "../../model/failure.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

const COLOURS = { ok: "green", warn: "yellow", fail: "red" } as const;

export default async function run({ directory }: Invocation<object>): Promise<Outcome> {
  const findings = await examine(directory);
  return {
    exit: findings.some(({ status }) => status === "fail") ? EXIT.refused : EXIT.success,
    data: { findings },
    print() {
      for (const { check, status, detail, fix } of findings) {
        const [first, ...rest] = [...detail.split("\n"), ...(fix ? [`fix: ${fix}`] : [])];
        say(paint(COLOURS[status], status.padEnd(6)), paint("bold", check.padEnd(15)), first);
        for (const line of rest) say(" ".repeat(21), line.trim());
      }
    },
  };
}
