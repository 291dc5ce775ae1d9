// The peers' programs: Hugo, Pagefind's native binary, and lychee.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { UsageError } from "./options.js";

export const HUGO = process.env.HUGO || "hugo";
export const LYCHEE = process.env.LYCHEE || "lychee";

export function pagefind(): string {
  const isWindows = process.platform === "win32";
  const platform = isWindows ? "windows" : process.platform;
  const suffix = isWindows ? ".exe" : "";
  const binary = `@pagefind/${platform}-${process.arch}/bin/pagefind_extended${suffix}`;
  try {
    return createRequire(import.meta.url).resolve(binary);
  } catch {
    throw new UsageError(`Pagefind is missing (${binary}). Run "npm ci".`);
  }
}

function versionOf(name: string, program: string, flag: string): string {
  const { status, stdout } = spawnSync(program, [flag], { encoding: "utf8" });
  if (status !== 0) {
    const fix = `Install it and put it on PATH, or set ${name.toUpperCase()} to its path.`;
    throw new UsageError(`Cannot run ${name} as "${program}". ${fix}`);
  }
  return `${name} ${/\d+\.\d+\.\d+/.exec(stdout)?.[0] ?? stdout.trim()}`;
}

/** Of the peers that these cases name. It throws if one is missing. */
export function peerVersions(cases: readonly string[]): string[] {
  const isNamed = (peer: string): boolean => cases.some((name) => name.includes(peer));
  const versions = [];
  if (isNamed("hugo")) versions.push(versionOf("Hugo", HUGO, "version"));
  if (isNamed("pagefind")) versions.push(versionOf("Pagefind", pagefind(), "--version"));
  if (isNamed("lychee")) versions.push(versionOf("lychee", LYCHEE, "--version"));
  return versions;
}
