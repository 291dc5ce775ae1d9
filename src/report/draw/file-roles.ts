// The kinds of changed file that a reviewer treats differently.
import type { Change } from "../../model/change.js";
import { LOCKFILE } from "../../model/paths.js";

export type FileRole = "test" | "test script" | "lockfile";

const TEST =
  /(?:^|\/)(?:tests?|specs?|__tests__|__snapshots__|e2e|testdata)\/|[._-](?:test|spec)s?\.[^/]+$|(?:^|\/)test_[^/]+$|[a-z]Tests?\.\w+$/;
const TEST_SETTINGS =
  /(?:^|\/)(?:Makefile|justfile|conftest\.py|noxfile\.py|tox\.ini|pytest\.ini|\.mocharc[^/]*|(?:jest|vitest|playwright|cypress|karma)\.conf(?:ig)?\.[^/]+|\.gitlab-ci\.yml)$|(?:^|\/)(?:\.github\/workflows|\.ci)\//;
const MANIFEST = /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.cfg|Cargo\.toml|composer\.json)$/;

/** A test script decides what a passing run means: the runner's settings, or a file that a command names. */
export function roleOf({ path, content }: Change, commands: readonly string[]): FileRole | undefined {
  if (LOCKFILE.test(path)) return "lockfile";
  if (TEST_SETTINGS.test(path)) return "test script";
  if (TEST.test(path)) return "test";
  if (commands.some((command) => command.split(/[\s"'=;]+/).some((word) => word.replace(/^\.\//, "") === path)))
    return "test script";
  const touchesScripts =
    MANIFEST.test(path) &&
    content.kind === "text" &&
    content.hunks.some(({ lines }) => lines.some((line) => /test|"scripts"/.test(line)));
  return touchesScripts ? "test script" : undefined;
}
