// The manual's rule reference, from the registry. `npm run rules` writes it.
import { writeFileSync } from "node:fs";
import { RULES } from "../src/model/rules.js";

export function ruleReference(): string {
  const rules = Object.entries(RULES).map(
    ([code, { severity, summary, help }]) => `## ${code}\n\n*${severity}* · ${summary} ${help}\n`,
  );
  const head = "<!-- Made from src/model/rules.ts by `npm run rules`. -->\n\n# Rules\n";
  const introduction = "Each is given with its default severity, which [you can change](lint.md#severity).\n";
  return [head, introduction, ...rules].join("\n");
}

if (process.argv[1] === import.meta.filename) writeFileSync("docs/rules.md", ruleReference());
