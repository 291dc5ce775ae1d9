// A file in .ai/.local/ that holds one value under a key. One with another key, or one that is damaged, holds nothing.
import * as z from "zod/mini";
import { attempt } from "../../model/attempt.js";
import { childPath, LOCAL_FOLDER } from "../../model/paths.js";
import { sha256 } from "../../parse/source.js";
import { readRegularFile } from "../../repo/files.js";
import { writeFile } from "../disk/write.js";

/** `about` is all that the value depends on. */
export function keptFile<Value>(root: string, name: string, schema: z.ZodMiniType<Value>, about: unknown) {
  const path = childPath(LOCAL_FOLDER, name);
  const key = sha256(JSON.stringify(about));
  function read(): Value | undefined {
    const kept = attempt(() => JSON.parse(String(readRegularFile(root, path))));
    return kept?.key === key ? z.safeParse(schema, kept.value).data : undefined;
  }
  return { read, write: (value: unknown): void => writeFile(root, path, JSON.stringify({ key, value })) };
}
