// SSH signatures, made and checked by ssh-keygen.

import { spawnSync } from "node:child_process";
import { Failure } from "../model/failure.js";
import { scratchFolders } from "./scratch.js";

const NAMESPACE = "casefile-approval";

function sshKeygen(args: readonly string[], input: string): { output?: string; complaint: string } {
  const { status, stdout, stderr, error } = spawnSync("ssh-keygen", ["-Y", ...args], { input, encoding: "utf8" });
  if (error && status === null)
    throw new Failure(
      "usage",
      "Signed approvals need ssh-keygen, which could not be started.",
      "Install OpenSSH 8.2 or later.",
    );
  return { output: status === 0 ? stdout : undefined, complaint: stderr.trim() };
}

export function sign(message: string, keyFile: string): string {
  const { output, complaint } = sshKeygen(["sign", "-n", NAMESPACE, "-f", keyFile], message);
  if (!output)
    throw new Failure(
      "usage",
      `The approval could not be signed: ${complaint}`,
      "Give --key an SSH private key, or the public half of one that your agent holds.",
    );
  return output;
}

/** Who signed `message`, if `allowedSigners` lists their key. */
export function findSigner(message: string, signature: string, allowedSigners: string): string | undefined {
  const scratch = scratchFolders();
  try {
    const files = ["-f", scratch.write(allowedSigners), "-s", scratch.write(signature)];
    const { output = "" } = sshKeygen(["find-principals", ...files], "");
    const principals = output.split(/\r?\n/).filter(Boolean);
    return principals.find((principal) => {
      const verified = sshKeygen(["verify", ...files, "-n", NAMESPACE, "-I", principal], message);
      return verified.output !== undefined;
    });
  } finally {
    scratch.removeAll();
  }
}
