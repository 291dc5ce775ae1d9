// Reads blobs through one `git cat-file`. Starting a process costs far more than asking a running one.
import type { ChildProcess } from "node:child_process";
import { createHash } from "node:crypto";
import { Failure } from "../model/failure.js";
import { unique } from "../model/plain-data.js";
import { type GitOptions, git, startGit } from "./git.js";

/** Each blob's bytes. One that git does not have is left out, and one past the limit is "large". A folder has no bytes. */
export type BlobContents = Map<string, Buffer | "large">;

export interface Blobs {
  /** A blob of more than `limit` bytes is never read. */
  read(names: Iterable<string>, limit?: number): Promise<BlobContents>;
  /** Each blob's length in bytes, by its id. This starts a git of its own. */
  sizes(ids: readonly string[]): Promise<Map<string, number>>;
  close(): void;
}

const SHA1_LENGTH = 40;

/** Whether git would give these bytes this id. */
export function isBlobOf(id: string, bytes: Uint8Array): boolean {
  const hash = createHash(id.length === SHA1_LENGTH ? "sha1" : "sha256");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === id;
}

type Answer = Buffer | "large" | undefined;

interface Request {
  readonly name: string;
  readonly limit: number;
  resolve(answer: Answer): void;
  reject(failure: Failure): void;
}

/** Git answers "ID TYPE SIZE", the bytes and a line end; or one other line if it has no such object. */
interface Header {
  readonly type?: string;
  readonly size: number;
  /** Where the object's bytes start. */
  readonly start: number;
  /** The length of the whole answer. */
  readonly length: number;
}

function readHeader(output: Buffer): Header | undefined {
  const start = output.indexOf("\n") + 1;
  if (start === 0) return undefined;
  const found = /^\w+ (\w+) (\d+)\n$/.exec(output.toString("latin1", 0, start));
  if (!found) return { size: 0, start, length: start };
  const size = Number(found[2]);
  return { type: found[1], size, start, length: start + size + 1 };
}

function answerIn(output: Buffer, { type, start, size }: Header): Answer {
  if (type === "blob") return output.subarray(start, start + size);
  return type === "tree" ? Buffer.alloc(0) : undefined;
}

/** The process starts with the first request. */
export function openBlobs(folder: string, options?: GitOptions): Blobs {
  /** Git answers in the order in which it is asked. The first `answered` of these are done. */
  let requests: Request[] = [];
  let answered = 0;
  let isClosed = false;
  let running: ChildProcess | undefined;

  function takeUnanswered(): Request[] {
    const unanswered = requests.slice(answered);
    requests = [];
    answered = 0;
    return unanswered;
  }

  function stop(): void {
    running?.kill();
    running = undefined;
  }

  /** The only way not to be sent a blob is to end git, and ask a new one for the rest. */
  function skipLarge(request: Request): void {
    request.resolve("large");
    answered++;
    stop();
    ask(takeUnanswered());
  }

  function listen(child: ChildProcess): void {
    let chunks: Buffer[] = [];
    let held = 0;
    /** The chunks are joined only once they hold this much, so that a large blob is copied once. */
    let needed = 0;
    child.stdout?.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      held += chunk.length;
      if (held < needed || running !== child) return;
      let output = Buffer.concat(chunks);
      let header = readHeader(output);
      while (header) {
        const request = requests[answered] as Request;
        if (header.size > request.limit) return skipLarge(request);
        if (output.length < header.length) break;
        request.resolve(answerIn(output, header));
        answered++;
        output = output.subarray(header.length);
        header = readHeader(output);
      }
      chunks = [output];
      held = output.length;
      needed = header?.length ?? 0;
    });
  }

  function start(): ChildProcess {
    const child = startGit(folder, ["cat-file", "--batch"], { ...options, input: "" });
    listen(child);
    let complaint = "";
    child.stderr?.on("data", (chunk: Buffer) => {
      complaint += chunk;
    });
    function failUnanswered(): void {
      if (running !== child) return;
      running = undefined;
      const failure = new Failure("refused", `git cat-file failed: ${complaint.trim()}`);
      for (const { reject } of takeUnanswered()) reject(failure);
    }
    return child.on("error", failUnanswered).on("close", failUnanswered);
  }

  function ask(more: readonly Request[]): void {
    requests = [...takeUnanswered(), ...more];
    if (more.length === 0) return;
    running ??= start();
    running.stdin?.write(more.map(({ name }) => `${name}\n`).join(""));
  }

  async function read(names: Iterable<string>, limit = Number.POSITIVE_INFINITY): Promise<BlobContents> {
    // Work that goes on after another part has failed would start a git that nobody stops.
    if (isClosed) throw new Failure("refused", "The repository is no longer open.");
    const more: Request[] = [];
    const promises = unique(names).map(
      (name) => new Promise<Answer>((resolve, reject) => more.push({ name, limit, resolve, reject })),
    );
    ask(more);
    const answers = await Promise.all(promises);
    const contents: BlobContents = new Map();
    for (const [at, { name }] of more.entries()) {
      const answer = answers[at];
      if (answer) contents.set(name, answer);
    }
    return contents;
  }

  async function sizes(ids: readonly string[]): Promise<Map<string, number>> {
    if (ids.length === 0) return new Map();
    const output = await git(folder, ["cat-file", "--batch-check"], { ...options, input: `${ids.join("\n")}\n` });
    const rows = [...output.toString().matchAll(/^(\w+) blob (\d+)$/gm)];
    return new Map(rows.map(([, id = "", size]) => [id, Number(size)]));
  }

  function close(): void {
    isClosed = true;
    stop();
  }

  return { read, sizes, close };
}
