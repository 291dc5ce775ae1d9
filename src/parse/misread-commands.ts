// Finds shell commands that are valid YAML without quotes, but that YAML reads as another command.
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { RepoPath } from "../model/paths.js";
import type { Code } from "../model/rules.js";
import { isMapping, toList, toText } from "../model/schemas/fields.js";
import type { Yaml } from "./yaml.js";

/** To YAML, a `!` before a value is an empty tag. To the shell, it inverts the command. */
const ENDS_WITH_EMPTY_TAG = /(?:^|[\s[,])! +$/;

/** `path` leads to one command, or to a list of them. */
export function misreadCommands(yaml: Yaml, path: readonly PropertyKey[], code: Code, file: RepoPath): Diagnostic[] {
  const value = path.reduce((inner, step) => (inner as Record<PropertyKey, unknown> | null)?.[step], yaml.value);
  const commands = yaml.error ? [] : toList(value);
  const mayBeMisread = yaml.text.includes("! ") || commands.some(isMapping);
  if (!mayBeMisread) return [];
  const lines = yaml.text.split("\n");
  return commands.flatMap((command, index) => {
    const position = yaml.locate([...path, index]);
    const line = lines[position.line - 1] ?? "";
    const before = line.slice(0, position.column - 1);
    const typed = line.slice(position.column - 1).trim();
    const read = toText(command)?.trim() ?? "";
    const needsQuotes = (message: string, meant: string): Diagnostic =>
      diagnostic(code, file, position, message, `Write ${JSON.stringify(meant)}, with the quotes.`);
    if (ENDS_WITH_EMPTY_TAG.test(before))
      return needsQuotes('YAML drops the "!" before this command, which would invert it.', `! ${read}`);
    if (isMapping(command) && read && !typed.startsWith(read))
      return needsQuotes("YAML reads this command as a key and a value, which would change it.", typed);
    return [];
  });
}
