// `ai adopt`: lists the documents whose frontmatter lacks the required fields, and writes the baseline that excuses them.
import { BASELINE_FILE, type RepoPath } from "../../model/paths.js";
import { contentHashes } from "../../parse/source.js";
import type { Project } from "../../project/project.js";
import { inspect } from "../../reader/lint.js";
import { askGit } from "../../repo/git.js";
import { isUntyped, readBaseline } from "../../validate/adoption.js";
import { writeFile } from "../disk/write.js";
import { asJson } from "../environment.js";

export interface Untyped {
  readonly path: RepoPath;
  readonly status: "frozen" | "changed" | "new";
}

/** The statuses are those from before the baseline is written. */
export async function adopt(project: Project, write: boolean): Promise<Untyped[]> {
  const { model, readListed } = await inspect(project);
  const baseline = readBaseline(readListed);
  const paths = model.documents.filter(isUntyped).map(({ path }) => path);
  const untyped = paths.map((path) => ({ path, status: baseline?.statusOf(path) ?? "new" }));
  const isUpToDate = baseline?.hashes.size === paths.length && untyped.every(({ status }) => status === "frozen");
  if (write && !isUpToDate) {
    const content = {
      schema_version: 1,
      source_commit: await askGit(project.folder, ["rev-parse", "--verify", "HEAD"]),
      documents: paths.map((path) => ({ path, sha256: contentHashes(readListed(path) ?? Buffer.alloc(0))[0] })),
    };
    writeFile(project.folder, BASELINE_FILE, asJson(content));
  }
  return untyped;
}
