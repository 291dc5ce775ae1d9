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
const USUAL_PORTS = { whole: 20_000, public: 25_000, count: 5000 };

/** The same for each start, so that open pages find the server again. A public site never gets that of a whole one. */
function usualPort({ root, isPublic }: LiveSetting): number {
  const first = isPublic ? USUAL_PORTS.public : USUAL_PORTS.whole;
  return first + (crc32(root) % USUAL_PORTS.count);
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
