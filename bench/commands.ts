// The built commands, as argument lists.
import { packagePath } from "../src/repo/package-files.js";

export type Command = readonly [program: string, ...args: string[]];

export const DOCS = packagePath("dist/docs.cjs");
export const AI = packagePath("dist/ai.cjs");

export const docs = ({ root }: { root: string }, ...args: string[]): Command => [
  process.execPath,
  DOCS,
  "-C",
  root,
  ...args,
];
export const ai = ({ root }: { root: string }, ...args: string[]): Command => [
  process.execPath,
  AI,
  "-C",
  root,
  ...args,
];
