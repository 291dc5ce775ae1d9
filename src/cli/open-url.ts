// Opens a URL with the program that the desktop has for it.
import { spawn } from "node:child_process";
import { complain } from "./terminal.js";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

export function openUrl(url: string): void {
  spawn(OPENERS[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    .on("error", () => complain("Nothing could be started to open the address. Open it yourself."))
    .unref();
}
