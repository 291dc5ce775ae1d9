// What a shape is: an odd input that can be made at any size, so that growth can be measured.
import type { Case } from "../case.js";
import type { Place } from "../commands.js";
import type { PlaneFile } from "../files.js";
import type { Git } from "../git.js";

/** Gives so many made-up words. */
export type Words = (count: number) => string;

export interface Shape {
  readonly size: number;
  readonly files?: (size: number, words: Words) => PlaneFile[];
  /** Adds to the repository, once the files are committed. */
  readonly history?: (size: number, place: Place, git: Git) => void;
  readonly cases: readonly Case[];
}
