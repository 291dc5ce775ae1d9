// The one body of instructions, which every tool reads or imports.
import { count, shorten } from "../model/wording.js";
import { byScope, type Guidance } from "../parse/guidance.js";
import { type Placing, placeProse } from "./prose.js";
import type { Sources } from "./sources.js";

/** Codex reads 32 KiB of all its instruction files together, so room is left for those in subfolders. */
const ROOM_BYTES = 24 * 1024;
const MOST_LISTED = 40;

const OPENING = `Work here is done under task contracts, which lie in \`.ai/tasks/\`. \`ai tasks\` lists them.
Before you change anything, run \`ai context TASK\` or \`ai context PATH\` for the rules that apply.
Each \`ai\` command ends by naming the next step.`;

function catalogue(heading: string, items: readonly Guidance[]): string {
  const lines = items.slice(0, MOST_LISTED).map((item) => {
    const when = item.phase
      ? ` (in the phase ${item.phase})`
      : item.appliesTo.length > 0
        ? ` (for \`${item.appliesTo.join("`, `")}\`)`
        : "";
    return `- \`${item.path}\`${when}: ${placeProse({ ...item, body: shorten(item.summary, 120) }, { pathOfId: () => undefined })}`;
  });
  if (items.length > MOST_LISTED)
    lines.push(`- ${count(items.length - MOST_LISTED, "more lies", "more lie")} beside these.`);
  return lines.length > 0 ? `## ${heading}\n\n${lines.join("\n")}` : "";
}

/** Rules that always apply are given whole while they fit, and named where they do not. */
export function instructionsBody(name: string | undefined, sources: Sources, placing: Placing): string {
  const { instructions, rules, workflows, roles, notes } = sources;
  const always = byScope(rules).filter(({ appliesTo, phase }) => appliesTo.length === 0 && !phase);
  const whole = new Map<Guidance, string>();
  const compose = (): string =>
    [
      `# ${name ?? "Instructions for agents"}`,
      OPENING,
      instructions &&
        placeProse(instructions, { ...placing, imports: true, demote: /^# /m.test(instructions.body) ? 1 : 0 }),
      ...whole.values(),
      catalogue(
        "Rules to read before you start",
        always.filter((rule) => !whole.has(rule)),
      ),
      catalogue(
        "Rules for some files or phases",
        rules.filter((rule) => !always.includes(rule)),
      ),
      catalogue("Workflows", workflows),
      catalogue("Roles", roles),
      notes.length > 0 && `What the team knows is in \`${notes.join("` and `")}\`.`,
    ]
      .filter(Boolean)
      .join("\n\n");
  let room = ROOM_BYTES - Buffer.byteLength(compose());
  for (const rule of always) {
    const text = placeProse(rule.body.startsWith("# ") ? rule : { ...rule, body: `# ${rule.title}\n\n${rule.body}` }, {
      ...placing,
      demote: 1,
    });
    if (Buffer.byteLength(text) > room) continue;
    room -= Buffer.byteLength(text) + 2;
    whole.set(rule, text);
  }
  return compose();
}
