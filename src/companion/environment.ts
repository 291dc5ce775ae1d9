// What a command knows of the machine and the moment, for its records.
import { statSync } from "node:fs";
import { machine, type } from "node:os";
import { delimiter, resolve } from "node:path";
import { unlessAbsent } from "../repo/files.js";

/** `SOURCE_DATE_EPOCH` fixes the clock, as it does for other build tools. */
export function now(): string {
  const fixed = process.env.SOURCE_DATE_EPOCH ?? "";
  return new Date(/^\d{1,11}$/.test(fixed) ? Number(fixed) * 1000 : Date.now()).toISOString();
}

/** It names no host, since records are committed. */
export function describeMachine(): { os: string; arch: string; device: string; toolchain: string } {
  return {
    os: type(),
    arch: machine(),
    device: process.env.CI ? "ci" : "local",
    toolchain: `node ${process.versions.node}`,
  };
}

export const asJson = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** Whether a program is on PATH. It is not started. */
export function findProgram(name: string, root = "."): boolean {
  const endings = ["", ...(process.env.PATHEXT?.split(";") ?? [])];
  const folders = /[/\\]/.test(name) ? [""] : (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.some((folder) =>
    endings.some((ending) => unlessAbsent(() => statSync(resolve(root, folder, name + ending)))?.isFile()),
  );
}
