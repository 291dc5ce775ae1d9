// Tokens from Claude Code's transcripts.
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { groupBy, unique } from "../../model/collections.js";
import { at } from "../../model/schemas/fields.js";
import { addTokens, sumOf, type Use } from "../../model/usage.js";
import { entriesOf, findLogs, numberAt, type Skipped, textAt } from "./logs.js";

interface Message extends Use {
  readonly request?: string;
  readonly aside: boolean;
  readonly ended: boolean;
}

function transcripts(sessions: ReadonlySet<string> | undefined): string[] {
  const homes =
    process.env.CLAUDE_CONFIG_DIR?.split(",") ?? [".claude", ".config/claude"].map((name) => join(homedir(), name));
  return unique(homes.flatMap((home) => findLogs(join(home.trim(), "projects")))).filter(
    (path) => !sessions || path.split(/[/\\]|\.jsonl$/).some((name) => sessions.has(name)),
  );
}

/** A message is logged once for each of its parts, and again wherever its session is resumed. The largest copy counts. */
function keep(copies: Message[], message: Message): void {
  const index = copies.findIndex(
    ({ request, aside }) => !request || !message.request || request === message.request || aside !== message.aside,
  );
  const rival = copies[index];
  if (!rival) copies.push(message);
  else {
    const replayed = rival.aside !== message.aside && rival.request !== message.request;
    const better = replayed ? rival.aside : sumOf(message.tokens) > sumOf(rival.tokens);
    copies[index] = { ...(better ? message : rival), ended: rival.ended || message.ended };
  }
}

export function claudeUses(skipped: Skipped, sessions?: ReadonlySet<string>): Use[] {
  const messages = new Map<string | object, Message[]>();
  for (const path of transcripts(sessions))
    for (const entry of entriesOf(path, ['"usage"'], skipped)) {
      const [usage, model = "unknown"] = [at(entry, "message", "usage"), textAt(entry, "message", "model")];
      if (!usage || model === "<synthetic>") continue;
      const id = textAt(entry, "message", "id") ?? {};
      const copies = messages.get(id) ?? [];
      messages.set(id, copies);
      keep(copies, {
        tool: "claude",
        session: textAt(entry, "sessionId") ?? basename(path, ".jsonl"),
        folder: textAt(entry, "cwd"),
        model,
        request: textAt(entry, "requestId"),
        aside: entry.isSidechain === true,
        ended: Boolean(at(entry, "message", "stop_reason")),
        tokens: {
          input: numberAt(usage, "input_tokens"),
          cached_input: numberAt(usage, "cache_read_input_tokens"),
          cache_write: numberAt(usage, "cache_creation_input_tokens"),
          output: numberAt(usage, "output_tokens"),
        },
      });
    }
  const groups = groupBy([...messages.values()].flat(), ({ session, model }) => `${session} ${model}`);
  return [...groups.values()].map((group) => {
    const { tool, session, folder, model } = group[0] as Message;
    const caveat = group.every(({ ended }) => ended)
      ? undefined
      : "output is a lower bound: some messages have no logged end";
    return { tool, session, folder, model, caveat, tokens: group.map(({ tokens }) => tokens).reduce(addTokens) };
  });
}
