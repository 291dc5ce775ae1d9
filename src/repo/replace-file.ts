// Puts a file or folder in place whole, or not at all. The import check lists who may use this.
import { renameSync, rmSync, writeFileSync } from "node:fs";

export type FileContent = string | Uint8Array;

export interface ReplaceOptions {
  /** Where the file is made. It must be on the same disk, and by default lies beside the destination. */
  readonly temporary?: string;
  readonly mode?: number;
  /** Waits until the bytes are on the disk. */
  readonly flush?: boolean;
}

/** Has `make` build something at `temporary`, and renames that. A link at `destination` is replaced, not followed. */
export function putInPlace(temporary: string, destination: string, make: () => void): void {
  try {
    make();
    renameSync(temporary, destination);
  } catch (error) {
    rmSync(temporary, { recursive: true, force: true });
    throw error;
  }
}

/** A name beside `path` that no other writer has. It holds the process id, by which a killed writer's file is known. */
export const temporaryBeside = (path: string): string => `${path}.${process.pid}.${crypto.randomUUID()}`;

export function replaceFile(destination: string, content: FileContent, options: ReplaceOptions = {}): void {
  const { temporary = temporaryBeside(destination), mode, flush } = options;
  putInPlace(temporary, destination, () => writeFileSync(temporary, content, { flag: "wx", mode, flush }));
}
