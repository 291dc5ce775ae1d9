// Finds the tests that a name stands for, and says how they did together.
import { NAME_SEPARATOR, type NamedResult } from "../../model/proof.js";
import { oneLine } from "../../model/wording.js";

/** Of several tests under one name, the result that comes first here stands for all. */
const PRECEDENCE: readonly NamedResult[] = ["failed", "skipped", "proven", "proven-by-loading", "not-shown", "passing"];

/** Runners join a name's parts with " > ", "::", "›" or a space. */
const withSpaces = (name: string): string => oneLine(name.replace(/::| [>›] /g, " ")).trim();

/**
 * A name may be any run of whole parts of a test's own: its title, its suite, its file, or all of them. It covers the
 * cases of a test too, such as `test_pay[eur]` and `TestPay/eur`.
 */
export function nameTest(typed: string): (name: string) => boolean {
  const wanted = withSpaces(typed).replace(/^\.\//, "");
  return (name) => {
    const parts = name.split(NAME_SEPARATOR).map(withSpaces);
    return parts.some((_, start) => {
      const rest = parts.slice(start);
      const text = rest.join(" ");
      if (!text.startsWith(wanted)) return false;
      const endsWithPart = rest.some((_, end) => rest.slice(0, end + 1).join(" ") === wanted);
      return endsWithPart || /^[[/]/.test(text.slice(wanted.length));
    });
  };
}

/** `results` has each test's own result, by its name. */
export function resultOfName(typed: string, results: ReadonlyMap<string, NamedResult>): NamedResult {
  const isNamed = nameTest(typed);
  const found = new Set([...results].filter(([name]) => isNamed(name)).map(([, result]) => result));
  return PRECEDENCE.find((result) => found.has(result)) ?? "missing";
}
