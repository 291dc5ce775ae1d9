// What is private to this machine, and so is redacted from records and reports.
import { homedir, tmpdir } from "node:os";
import { environmentSecrets, type Known } from "../model/redact.js";

export function machineSecrets(root: string): Known {
  const folders = [
    [root, "."],
    [homedir(), "~"],
    [tmpdir(), "$TMPDIR"],
  ] as const;
  // `/tmp` and a home of `/` say nothing of the machine.
  return { folders: folders.filter(([path]) => path.length > "/tmp".length), secrets: environmentSecrets(process.env) };
}
