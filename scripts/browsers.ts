// Finds the browsers that tests and benchmarks drive.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function findProgram(chosen: string | undefined, names: string[], onMacOs: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return [chosen, ...onPath, onMacOs].find((path) => path && existsSync(path));
}

export function findChromium(): string | undefined {
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  return findProgram(process.env.CHROME_PATH, names, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome");
}

export function findFirefox(): string | undefined {
  const names = ["firefox", "firefox-esr"];
  return findProgram(process.env.FIREFOX_PATH, names, "/Applications/Firefox.app/Contents/MacOS/firefox");
}
