// Folders in the system's temporary folder, for files that another program must be given.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface ScratchFolders {
  /** Makes a new folder, and gives its path. */
  readonly make: () => string;
  /** Writes a file in a new folder, and gives its path. */
  readonly write: (content: string) => string;
  /** Removes the folders that were made here, and can remove no other. */
  readonly removeAll: () => void;
}

export function scratchFolders(): ScratchFolders {
  const folders: string[] = [];

  function make(): string {
    const folder = mkdtempSync(join(tmpdir(), "casefile-"));
    folders.push(folder);
    return folder;
  }

  function write(content: string): string {
    const file = join(make(), "file");
    writeFileSync(file, content);
    return file;
  }

  function removeAll(): void {
    for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }

  return { make, write, removeAll };
}
