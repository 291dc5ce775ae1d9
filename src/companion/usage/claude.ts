// Tokens from Claude Code's transcripts.
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { groupBy, unique } from "../../model/plain-data.js";
import type { Mapping } from "../../model/schemas/fields.js";
import { at } from "../../model/schemas/fields.js";
import { addTokens, sumOf, type Use } from "../../model/usage.js";
import { entriesOf, findLogs, numberAt, type Skipped, textAt } from "./logs.js";

interface Message extends Use {
  readonly request?: string;
  /** Whether it was logged in a subagent's side of the conversation. */
  readonly isSidechain: boolean;
  readonly ended: boolean;
}

function transcripts(sessions: ReadonlySet<string> | undefined): string[] {
  const usualHomes = [".claude", ".config/claude"].map((name) => join(homedir(), name));
  const homes = process.env.CLAUDE_CONFIG_DIR?.split(",") ?? usualHomes;
  const paths = unique(homes.flatMap((home) => findLogs(join(home.trim(), "projects"))));
  if (!sessions) return paths;
  // A session's id is the name of its transcript, and of the folder of its subagents' transcripts.
  return paths.filter((path) => path.split(/[/\\]|\.jsonl$/).some((name) => sessions.has(name)));
}

function readMessage(entry: Mapping, path: string): Message | undefined {
  const usage = at(entry, "message", "usage");
  const model = textAt(entry, "message", "model") ?? "unknown";
  if (!usage || model === "<synthetic>") return undefined;
  return {
    tool: "claude",
    session: textAt(entry, "sessionId") ?? basename(path, ".jsonl"),
    folder: textAt(entry, "cwd"),
    model,
    request: textAt(entry, "requestId"),
    isSidechain: entry.isSidechain === true,
    ended: Boolean(at(entry, "message", "stop_reason")),
    tokens: {
      input: numberAt(usage, "input_tokens"),
      cached_input: numberAt(usage, "cache_read_input_tokens"),
      cache_write: numberAt(usage, "cache_creation_input_tokens"),
      output: numberAt(usage, "output_tokens"),
    },
  };
}

/** Two messages with one id are distinct only if they answer different requests on the same side. */
function areCopies(one: Message, other: Message): boolean {
  if (!one.request || !other.request) return true;
  return one.request === other.request || one.isSidechain !== other.isSidechain;
}

/** A message is logged once for each of its parts, and again wherever its session is resumed. The largest copy counts. */
function keepBestCopy(kept: Message[], message: Message): void {
  const index = kept.findIndex((other) => areCopies(other, message));
  const rival = kept[index];
  if (!rival) {
    kept.push(message);
    return;
  }
  // Where a sidechain has replayed a message of the main conversation, the original counts.
  const isReplay = rival.isSidechain !== message.isSidechain && rival.request !== message.request;
  const isBetter = isReplay ? rival.isSidechain : sumOf(message.tokens) > sumOf(rival.tokens);
  const best = isBetter ? message : rival;
  kept[index] = { ...best, ended: rival.ended || message.ended };
}

/** `messages` are those of one model in one session. */
function sumMessages(messages: readonly Message[]): Use {
  const { tool, session, folder, model } = messages[0] as Message;
  const allEnded = messages.every(({ ended }) => ended);
  const caveat = allEnded ? undefined : "output is a lower bound: some messages have no logged end";
  return { tool, session, folder, model, caveat, tokens: messages.map(({ tokens }) => tokens).reduce(addTokens) };
}

export function claudeUses(skipped: Skipped, sessions?: ReadonlySet<string>): Use[] {
  const byId = new Map<string | symbol, Message[]>();
  for (const path of transcripts(sessions)) {
    for (const entry of entriesOf(path, ['"usage"'], skipped)) {
      const message = readMessage(entry, path);
      if (!message) continue;
      const id = textAt(entry, "message", "id") ?? Symbol("a message with no id is a copy of no other");
      const kept = byId.get(id) ?? [];
      byId.set(id, kept);
      keepBestCopy(kept, message);
    }
  }
  const groups = groupBy([...byId.values()].flat(), ({ session, model }) => `${session} ${model}`);
  return [...groups.values()].map(sumMessages);
}
