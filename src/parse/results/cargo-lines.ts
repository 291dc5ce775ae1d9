// What `cargo test` prints, to test results. Stable Rust has no other format.
import type { OutputReader, TestOutcome, TestResult } from "../../model/test-results.js";

const RESULT = /^test (.{1,1000}?) \.\.\. (ok|FAILED|ignored)\b/;
/** A doctest is named by its line, which any edit above it would change. */
const LINE_NUMBER = / \(line \d+\)/;
const OUTCOMES: Readonly<Record<string, TestOutcome>> = { ok: "passed", FAILED: "failed", ignored: "skipped" };

export function cargoLineReader(): OutputReader {
  const results: TestResult[] = [];
  function read(line: string): string {
    const [, title = "", word = ""] = RESULT.exec(line) ?? [];
    const outcome = OUTCOMES[word];
    if (outcome) results.push({ file: "", titles: title.replace(LINE_NUMBER, "").split("::"), outcome });
    return line;
  }
  return { read, results: () => results };
}
