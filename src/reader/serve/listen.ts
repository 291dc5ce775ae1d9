// Opens the server's port, on the loopback address alone.
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { crc32 } from "node:zlib";
import { Failure } from "../../model/failure.js";
import { errorCode } from "../../repo/files.js";
import type { LiveSetting } from "./live-site.js";

const LOOPBACK = "127.0.0.1";
const ANY_FREE_PORT = 0;
/** These lie below the ports that systems hand out themselves, and above those that browsers refuse. */
const USUAL_PORTS = { first: 20_000, count: 10_000 };

/** The same for each start, so that the pages that are open find the server again. */
function usualPort({ root, isPublic }: LiveSetting): number {
  return USUAL_PORTS.first + (crc32(`${root} ${isPublic}`) % USUAL_PORTS.count);
}

/** Gives the site's address. */
export async function listen(server: Server, port: number | undefined, setting: LiveSetting): Promise<string> {
  const open = (number: number) => once(server.listen(number, LOOPBACK), "listening");
  await open(port ?? usualPort(setting)).catch((error) => {
    if (port === undefined) return open(ANY_FREE_PORT);
    const fix = "Choose another, or leave --port out to get a free one.";
    throw new Failure("usage", `Port ${port} cannot be used (${errorCode(error)}).`, fix);
  });
  const address = server.address() as AddressInfo;
  return `http://${LOOPBACK}:${address.port}/`;
}
