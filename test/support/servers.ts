// Loopback servers that end with the test: `docs serve`, and a static host.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { lookup } from "mrmime";
import { expect, onTestFinished } from "vitest";
import { commandPath, ENV } from "./repo.js";

/** `output` gives all that `docs serve` has printed so far, and `onOutput` is given each piece of it. */
export function runServe(repo, args = [], onOutput = undefined) {
  const child = spawn(process.execPath, [commandPath("docs"), "serve", ...args], {
    cwd: repo.root,
    env: { ...ENV, ...repo.env },
  });
  onTestFinished(() => void child.kill());
  const stop = () => child.kill() && once(child, "close");
  return new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk) => {
      output += chunk;
      onOutput?.(chunk);
      const url = /http:\/\/\S+\/(?=\s)/.exec(output)?.[0];
      if (url) resolve({ url, stop, output: () => output });
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("close", () => reject(new Error(`docs serve ended: ${output}`)));
  });
}

/** Gives the URL that `docs serve` prints. */
export const startServe = async (repo, ...args) => (await runServe(repo, args)).url;

/** Waits for what follows a rebuild. */
export const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

/** Unlike `fetch`, sends the path and the Host header as they are written. */
export async function ask(url, path, options = {}) {
  const [response] = await once(request(url, { path, agent: false, ...options }).end(), "response");
  return { status: response.statusCode, body: Buffer.concat(await response.toArray()).toString() };
}

/** Serves a snapshot below `prefix`, and nothing elsewhere. */
export async function hostFiles(files, prefix) {
  const server = createServer(({ url }, response) => {
    const path = decodeURIComponent(url.split("?")[0]);
    const content = path.startsWith(prefix) ? files[path.slice(prefix.length)] : undefined;
    response.writeHead(content === undefined ? 404 : 200, { "Content-Type": lookup(path) ?? "text/plain" });
    response.end(content, "latin1");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}${prefix}`;
}
