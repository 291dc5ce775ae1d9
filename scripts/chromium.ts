// Finds the browser that tests and benchmarks drive.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const ON_MACOS = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [process.env.CHROME_PATH, ...onPath, ON_MACOS].find((path) => path && existsSync(path));
}
