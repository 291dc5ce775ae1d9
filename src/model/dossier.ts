// All that a report says, already redacted. Every format is drawn from it.
import type { Model } from "./model.js";
import type { RepoPath } from "./paths.js";
import type { Task } from "./task.js";
import type { BranchVerdict, Verdict } from "./verdict.js";

export interface TaskDossier extends Pick<Model, "targets" | "evidenceFiles"> {
  readonly task: Task;
  readonly verdict?: Verdict;
  /** Why there is no verdict, and what to do about it. */
  readonly unjudged?: { readonly reason: string; readonly fix?: string };
  /** Whom the policy accepts as the signer of the latest approval. */
  readonly signer?: string;
  readonly bookkeeping: readonly string[];
  readonly dependencies: readonly { readonly id: string; readonly title?: string; readonly phase?: string }[];
  readonly sources: readonly { readonly name: string; readonly text: string }[];
  readonly pictures: ReadonlyMap<RepoPath, Buffer>;
}

export interface Dossier {
  readonly kind: "task" | "feature" | "branch";
  readonly title: string;
  readonly project?: string;
  readonly tasks: readonly TaskDossier[];
  /** What is asked of a branch beside its tasks' verdicts. */
  readonly branch?: BranchVerdict;
}
