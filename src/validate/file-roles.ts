// The kinds of changed file that a reviewer treats differently.
import type { Change } from "../model/change.js";
import { LOCKFILE } from "../model/paths.js";

export type FileRole = "test" | "test script" | "lockfile";

const TEST_FILES = [
  /(?:^|\/)(?:tests?|specs?|__tests__|__snapshots__|e2e|testdata)\//,
  /[._-](?:test|spec)s?\.[^/]+$/,
  /(?:^|\/)test_[^/]+$/,
  /[a-z]Tests?\.\w+$/,
];
const TEST_SETTINGS = [
  /(?:^|\/)(?:Makefile|justfile|conftest\.py|noxfile\.py|tox\.ini|pytest\.ini|\.mocharc[^/]*|\.gitlab-ci\.yml)$/,
  /(?:^|\/)(?:jest|vitest|playwright|cypress|karma)\.conf(?:ig)?\.[^/]+$/,
  /(?:^|\/)(?:\.github\/workflows|\.ci)\//,
];
const MANIFEST = /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.cfg|Cargo\.toml|composer\.json)$/;

function namesFile(command: string, path: string): boolean {
  const words = command.split(/[\s"'=;]+/);
  return words.some((word) => word.replace(/^\.\//, "") === path);
}

function touchesManifestScripts({ path, content }: Change): boolean {
  if (!MANIFEST.test(path) || content.kind !== "text") return false;
  return content.hunks.some(({ lines }) => lines.some((line) => /test|"scripts"/.test(line)));
}

/** A test script decides what a passing run means: the runner's settings, or a file that a command names. */
export function roleOf(change: Change, commands: readonly string[]): FileRole | undefined {
  const { path } = change;
  if (LOCKFILE.test(path)) return "lockfile";
  if (TEST_SETTINGS.some((pattern) => pattern.test(path))) return "test script";
  if (TEST_FILES.some((pattern) => pattern.test(path))) return "test";
  if (commands.some((command) => namesFile(command, path))) return "test script";
  return touchesManifestScripts(change) ? "test script" : undefined;
}
