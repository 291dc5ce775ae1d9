// Programs to time: the released commit, and a package as it is right after an install.
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../src/model/attempt.js";
import { CHECKOUT } from "./commands.js";
import { remove } from "./files.js";
import { UsageError } from "./options.js";

const RELEASED_COMMIT = "1c670a2";
const SHIPPED = ["package.json", "dist", "templates"];
/** V8's compiled code, which a command's first runs leave beside the bundle. */
const CODE_CACHE = /\.cache[^\\/]*$/;

/** Gives its folder, which git ignores and later runs reuse. */
export function buildReleased(): string {
  const folder = join(CHECKOUT, ".local", `released-${RELEASED_COMMIT}`);
  if (existsSync(folder)) return folder;
  const archive = attempt(() =>
    execFileSync("git", ["archive", RELEASED_COMMIT], { cwd: CHECKOUT, stdio: "pipe", maxBuffer: Infinity }),
  );
  if (!archive)
    throw new UsageError(`Git has no commit ${RELEASED_COMMIT}. Fetch the history, or give --released DIR.`);
  console.error(`Building commit ${RELEASED_COMMIT} in ${folder}`);
  const unfinished = `${folder}.unfinished`;
  remove(unfinished);
  mkdirSync(unfinished, { recursive: true });
  execFileSync("tar", ["-xf", "-"], { cwd: unfinished, input: archive });
  execSync("npm ci --no-audit --no-fund", { cwd: unfinished, stdio: "pipe" });
  renameSync(unfinished, folder);
  return folder;
}

/** Replaces `copy` with the package in `source`, less what its commands have cached. */
export function install(source: string, copy: string): void {
  remove(copy);
  const filter = (path: string): boolean => !CODE_CACHE.test(path);
  for (const name of SHIPPED) cpSync(join(source, name), join(copy, name), { recursive: true, filter });
  symlinkSync(join(source, "node_modules"), join(copy, "node_modules"), "junction");
}
