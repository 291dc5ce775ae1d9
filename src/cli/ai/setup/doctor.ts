// `ai doctor`.
import { examine } from "../../../companion/setup/doctor.js";
import { EXIT } from "../../../model/failure.js";
import type { Outcome } from "../../command.js";
import { paint, say } from "../../terminal.js";
import type { Call } from "./commands.js";

const COLOURS = { ok: "green", warn: "yellow", fail: "red" } as const;
const STATUS_WIDTH = 6;
const CHECK_WIDTH = 15;

export async function runDoctor({ directory }: Call<"doctor">): Promise<Outcome> {
  const findings = await examine(directory);
  return {
    exit: findings.some(({ status }) => status === "fail") ? EXIT.refused : EXIT.success,
    data: { findings },
    print() {
      for (const { check, status, detail, fix } of findings) {
        const [first, ...rest] = detail.split("\n");
        if (fix) rest.push(`fix: ${fix}`);
        say(paint(COLOURS[status], status.padEnd(STATUS_WIDTH)), paint("bold", check.padEnd(CHECK_WIDTH)), first);
        for (const line of rest) say(" ".repeat(STATUS_WIDTH + CHECK_WIDTH), line.trim());
      }
    },
  };
}
