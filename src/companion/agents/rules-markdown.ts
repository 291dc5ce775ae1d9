// The rules, decisions and sensors that apply, as Markdown for an agent to read.
import { expandCommands } from "../../markdown/command-tokens.js";
import type { TaskContext } from "../../model/events.js";

const section = (heading: string, blocks: readonly string[], gap = "\n"): string[] =>
  blocks.length > 0 ? [`## ${heading}`, blocks.join(gap)] : [];

/** With `whole`, each rule's text follows its name. */
export function rulesMarkdown({ rules, decisions, sensors }: Omit<TaskContext, "commit">, whole: boolean): string {
  const ruleBlocks = rules.map(({ title, path, scope, text }) => {
    if (!whole) return `- ${title} (${scope}): \`${path}\``;
    const body = expandCommands(text ?? "It has changed since, and git no longer has it as it was.");
    return `### ${title} (${scope}: \`${path}\`)\n\n${body.replace(/^# .*\n*/, "")}`;
  });
  const decisionLines = decisions.map(({ title, path }) => `- ${title}: \`${path}\``);
  const sensorLines = sensors.map(({ id, severity, command }) => `- ${id} (${severity}): \`${command}\``);
  return [
    ...section("Rules, from the widest scope to the narrowest", ruleBlocks, whole ? "\n\n" : "\n"),
    ...section("Decisions", decisionLines),
    ...section("Sensors", sensorLines),
  ].join("\n\n");
}
