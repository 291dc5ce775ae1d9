// Reads blobs through one `git cat-file`. Starting a process costs far more than asking a running one.
import { Failure } from "../model/failure.js";
import { type GitOptions, startGit } from "./git.js";

export interface Blobs {
  /** Each blob's bytes. One that git does not have is left out, and one past `limit` is "large" and is never read. A folder has no bytes. */
  read(names: Iterable<string>, limit?: number): Promise<Map<string, Buffer | "large">>;
  close(): void;
}

type Answer = Buffer | "large" | undefined;

interface Request {
  readonly name: string;
  readonly limit: number;
  resolve(answer: Answer): void;
  reject(failure: Failure): void;
}

/** The process starts with the first request. */
export function openBlobs(folder: string, options?: GitOptions): Blobs {
  let waiting: Request[] = [];
  let answered = 0;
  let isClosed = false;
  let running: ReturnType<typeof startGit> | undefined;

  function stop(): void {
    running?.kill();
    running = undefined;
  }

  function start(): ReturnType<typeof startGit> {
    const child = startGit(folder, ["cat-file", "--batch"], { ...options, input: "" });
    let [chunks, held, needed, said]: [Buffer[], number, number, string] = [[], 0, 0, ""];
    child.stdout?.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      held += chunk.length;
      if (held < needed || running !== child) return;
      let output = Buffer.concat(chunks);
      for (let start = output.indexOf("\n") + 1; start > 0; start = output.indexOf("\n") + 1) {
        const request = waiting[answered] as Request;
        const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(output.toString("latin1", 0, start)) ?? [];
        if (Number(size) > request.limit) {
          // The only way not to be sent it.
          request.resolve("large");
          stop();
          return ask(waiting.slice(answered + 1), true);
        }
        needed = size === undefined ? start : start + Number(size) + 1;
        if (output.length < needed) break;
        request.resolve(
          type === "blob" ? output.subarray(start, needed - 1) : type === "tree" ? Buffer.alloc(0) : undefined,
        );
        [output, needed] = [output.subarray(needed), 0];
        answered++;
      }
      [chunks, held] = [[output], output.length];
    });
    child.stderr?.on("data", (chunk: Buffer) => {
      said += chunk;
    });
    const fail = (): void => {
      if (running !== child) return;
      running = undefined;
      for (const { reject } of waiting.splice(answered))
        reject(new Failure("refused", `git cat-file failed: ${said.trim()}`));
    };
    return child.on("error", fail).on("close", fail);
  }

  function ask(requests: readonly Request[], afresh = false): void {
    [waiting, answered] = [[...(afresh ? [] : waiting.slice(answered)), ...requests], 0];
    if (requests.length === 0) return;
    running ??= start();
    running.stdin?.write(requests.map(({ name }) => `${name}\n`).join(""));
  }

  async function read(names: Iterable<string>, limit = Number.POSITIVE_INFINITY) {
    // Work that goes on after another part has failed would start a git that nobody stops.
    if (isClosed) throw new Failure("refused", "The repository is no longer open.");
    const requests: Request[] = [];
    const answers = [...new Set(names)].map(
      (name) => new Promise<Answer>((resolve, reject) => requests.push({ name, limit, resolve, reject })),
    );
    ask(requests);
    return new Map(
      (await Promise.all(answers)).flatMap((answer, at) =>
        answer ? [[requests[at]?.name ?? "", answer] as const] : [],
      ),
    );
  }

  function close(): void {
    isClosed = true;
    stop();
  }

  return { read, close };
}
