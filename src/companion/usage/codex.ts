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

interface SessionLog {
  /** Each running total that it holds, as text. */
  readonly totals: Set<string>;
  readonly tokensByModel: Map<string, Tokens>;
  quota?: Quota;
}

/** In the order of `COUNTERS`. */
type Counts = readonly number[];
const COUNTERS = ["input_tokens", "cached_input_tokens", "output_tokens", "reasoning_output_tokens"];
const countsOf = (usage: unknown): Counts => COUNTERS.map((name) => numberAt(usage, name));
const subtract = (left: Counts, right: Counts): Counts => left.map((count, index) => count - (right[index] ?? 0));

/** Codex counts cached tokens within the input, and reasoning within the output. */
function toTokens([input = 0, cached = 0, output = 0, reasoning = 0]: Counts): Tokens {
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
    const seconds = numberAt(window, "resets_at");
    // `toJSON` gives null for a time that no date can hold.
    const resetsAt = seconds > 0 ? (new Date(seconds * 1000).toJSON() ?? undefined) : undefined;
    return { minutes: numberAt(window, "window_minutes"), usedPercent: numberAt(window, "used_percent"), resetsAt };
  });
  return windows.length > 0 ? { at: textAt(entry, "timestamp") ?? "", windows } : undefined;
}

function laterQuota(known: Quota | undefined, found: Quota | undefined): Quota | undefined {
  if (!known || !found) return known ?? found;
  return found.at >= known.at ? found : known;
}

/** What one turn used. `before` is the running total that was logged before it, and `last` is Codex's own figure. */
function spentInTurn(total: Counts, before: Counts | undefined, last: unknown, hasOrigin: boolean): Counts {
  // The first total of a session that began from another includes what that one used.
  if (!before) return hasOrigin && last ? countsOf(last) : total;
  const step = subtract(total, before);
  if (step.every((count) => count >= 0)) return step;
  // Where the totals fall, the count has begun again.
  return last ? countsOf(last) : total;
}

/** A child's copy of its parent's history has new timestamps, so it is known by the `inherited` totals. */
function readLog({ path, origin }: Session, inherited: ReadonlySet<string> | undefined, skipped: Skipped): SessionLog {
  const log: SessionLog = { totals: new Set(), tokensByModel: new Map() };
  let isCopy = inherited !== undefined;
  let model = "unknown";
  let before: Counts | undefined;
  for (const entry of entriesOf(path, ['"token_count"', '"turn_context"'], skipped)) {
    if (entry.type === "turn_context") model = textAt(entry, "payload", "model") ?? model;
    if (at(entry, "payload", "type") !== "token_count") continue;
    const logged = at(entry, "payload", "info", "total_token_usage");
    const total = countsOf(logged);
    if (logged && !inherited?.has(total.join())) isCopy = false;
    if (!isCopy) log.quota = laterQuota(log.quota, quotaOf(entry));
    if (!logged) continue;

    const last = at(entry, "payload", "info", "last_token_usage");
    const spent = spentInTurn(total, before, last, origin !== undefined);
    if (!isCopy && spent.some((count) => count > 0))
      log.tokensByModel.set(model, addTokens(log.tokensByModel.get(model) ?? {}, toTokens(spent)));
    before = total;
    log.totals.add(total.join());
  }
  return log;
}

/** The session itself if it is wanted, or else the nearest wanted one among those that started it. */
function wantedAncestor(session: Session, sessions: ReadonlyMap<string, Session>, wanted: ReadonlySet<string>) {
  const seen = new Set<Session>();
  let current: Session | undefined = session;
  while (current && !seen.has(current)) {
    if (wanted.has(current.id)) return current.id;
    seen.add(current);
    current = sessions.get(current.parent ?? "");
  }
  return undefined;
}

export function codexUses(skipped: Skipped, wanted?: ReadonlySet<string>): { uses: Use[]; quota?: Quota } {
  const sessions = listSessions();
  const logs = new Map<string, SessionLog>();
  let quota: Quota | undefined;

  function logOf(session: Session): SessionLog {
    const known = logs.get(session.id);
    if (known) return known;
    // An empty log stands in meanwhile, in case two sessions name each other as their origin.
    logs.set(session.id, { totals: new Set(), tokensByModel: new Map() });
    const origin = sessions.get(session.origin ?? "");
    const log = readLog(session, origin && logOf(origin).totals, skipped);
    logs.set(session.id, log);
    quota = laterQuota(quota, log.quota);
    return log;
  }

  const uses: Use[] = [];
  for (const session of sessions.values()) {
    const { id, folder, origin } = session;
    const ancestor = wanted && wantedAncestor(session, sessions, wanted);
    if (wanted && !ancestor) continue;
    const parent = ancestor && ancestor !== id ? ancestor : session.parent;
    const caveat = origin && !sessions.has(origin) ? "it may include a parent session, whose log is gone" : undefined;
    for (const [model, tokens] of logOf(session).tokensByModel)
      uses.push({ tool: "codex", session: id, parent, folder, model, tokens, caveat });
  }
  return { uses, quota };
}
