// Tokens and quota from Codex's session logs.
import { homedir } from "node:os";
import { join } from "node:path";
import { at } from "../../model/schemas/fields.js";
import { addTokens, type Tokens, type Use } from "../../model/usage.js";
import { entriesOf, findLogs, numberAt, type Skipped, textAt } from "./logs.js";

export interface Quota {
  readonly at: string;
  readonly windows: readonly { readonly minutes: number; readonly usedPercent: number; readonly resetsAt?: string }[];
}

interface Session {
  readonly id: string;
  readonly path: string;
  readonly folder?: string;
  /** The session whose history it may begin with. */
  readonly origin?: string;
  readonly parent?: string;
}

type Counts = readonly number[];
const COUNTERS = ["input_tokens", "cached_input_tokens", "output_tokens", "reasoning_output_tokens"];
const countsOf = (usage: unknown): Counts => COUNTERS.map((name) => numberAt(usage, name));
const less = (left: Counts, right: Counts): Counts => left.map((count, index) => count - (right[index] ?? 0));

/** Codex counts cached tokens within the input, and reasoning within the output. */
function apart([input = 0, cached = 0, output = 0, reasoning = 0]: Counts): Tokens {
  return {
    input: Math.max(0, input - cached),
    cached_input: cached,
    output: Math.max(0, output - reasoning),
    reasoning,
  };
}

function listSessions(): Map<string, Session> {
  const home = process.env.CODEX_HOME || join(homedir(), ".codex");
  const sessions = new Map<string, Session>();
  // The active copy comes last, and wins.
  for (const path of ["archived_sessions", "sessions"].flatMap((name) => findLogs(join(home, name)))) {
    const [first] = entriesOf(path, ['"type"'], new Map());
    const meta = first?.type === "session_meta" ? first.payload : undefined;
    const parent =
      textAt(meta, "parent_thread_id") ?? textAt(meta, "source", "subagent", "thread_spawn", "parent_thread_id");
    const id = textAt(meta, "id") ?? path;
    sessions.set(id, {
      id,
      path,
      parent,
      folder: textAt(meta, "cwd"),
      origin: textAt(meta, "forked_from_id") ?? parent,
    });
  }
  return sessions;
}

function quotaOf(entry: unknown): Quota | undefined {
  const windows = ["primary", "secondary"].flatMap((name) => {
    const window = at(entry, "payload", "rate_limits", name);
    if (at(window, "used_percent") === undefined) return [];
    const resetsAt = new Date(numberAt(window, "resets_at") * 1000 || Number.NaN).toJSON() ?? undefined;
    return { minutes: numberAt(window, "window_minutes"), usedPercent: numberAt(window, "used_percent"), resetsAt };
  });
  return windows.length > 0 ? { at: textAt(entry, "timestamp") ?? "", windows } : undefined;
}

export function codexUses(skipped: Skipped, wanted?: ReadonlySet<string>): { uses: Use[]; quota?: Quota } {
  const sessions = listSessions();
  const read = new Map<string, { totals: Set<string>; uses: Use[] }>();
  let quota: Quota | undefined;

  function readSession({ id, path, folder, origin, parent }: Session): { totals: Set<string>; uses: Use[] } {
    const result = read.get(id) ?? { totals: new Set<string>(), uses: [] };
    if (read.has(id)) return result;
    read.set(id, result);
    const source = sessions.get(origin ?? "");
    // A child's copy of its parent's history has new timestamps, so it is known by its totals.
    let copied = source && readSession(source).totals;
    const byModel = new Map<string, Tokens>();
    let [model, before]: [string, Counts?] = ["unknown"];
    for (const entry of entriesOf(path, ['"token_count"', '"turn_context"'], skipped)) {
      if (entry.type === "turn_context") model = textAt(entry, "payload", "model") ?? model;
      if (at(entry, "payload", "type") !== "token_count") continue;
      const [total, last] = ["total", "last"].map((name) => at(entry, "payload", "info", `${name}_token_usage`));
      const counts = countsOf(total);
      if (total && !copied?.has(counts.join())) copied = undefined;
      const limits = copied ? undefined : quotaOf(entry);
      if (limits && limits.at >= (quota?.at ?? "")) quota = limits;
      if (!total) continue;
      const step = before ? less(counts, before) : origin && last ? countsOf(last) : counts;
      // Where the totals fall, the count has begun again.
      const spent = step.some((count) => count < 0) ? countsOf(last ?? total) : step;
      if (!copied && spent.some(Boolean)) byModel.set(model, addTokens(byModel.get(model) ?? {}, apart(spent)));
      before = counts;
      result.totals.add(counts.join());
    }
    const caveat = origin && !source ? "it may include a parent session, whose log is gone" : undefined;
    for (const [name, tokens] of byModel)
      result.uses.push({ tool: "codex", session: id, parent, folder, model: name, tokens, caveat });
    return result;
  }

  function rootOf(session: Session): string | undefined {
    const line = new Set([session]);
    for (const { id, parent } of line) {
      if (wanted?.has(id)) return id;
      line.add(sessions.get(parent ?? "") ?? session);
    }
    return undefined;
  }
  const uses = [...sessions.values()].flatMap((session) => {
    const root = rootOf(session);
    return wanted && !root
      ? []
      : readSession(session).uses.map((use) => (root && root !== use.session ? { ...use, parent: root } : use));
  });
  return { uses, quota };
}
