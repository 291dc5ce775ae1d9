// Receipts, evidence and closeouts as read. One that breaks its schema still holds all that it says.
import type { Position } from "./diagnostic.js";
import type { Extra } from "./document.js";

export const DISPOSITIONS = ["resolved", "accepted-risk", "deferred", "transferred", "superseded"] as const;
export const FINDING_SEVERITIES = ["critical", "high", "medium", "low", "info"] as const;

/** A check that a receipt says was run. */
export interface ClaimedGate {
  readonly id?: string;
  readonly command?: string;
  readonly result?: string;
  readonly notes?: string;
  readonly evidence: readonly string[];
  readonly extras: readonly Extra[];
}

/** A receipt's context item: a finding, risk, limitation, observation, follow-up or decision. */
export interface Finding {
  readonly id: string;
  readonly type?: string;
  readonly blocking: boolean;
  readonly severity?: string;
  readonly summary: string;
  readonly state?: string;
  readonly locations: readonly string[];
  readonly evidence: readonly string[];
  readonly resolution?: string;
  readonly owner?: string;
  /** The task that it is transferred to. */
  readonly targetTask?: string;
  readonly extras: readonly Extra[];
}

interface Hashed {
  /** The hash by which the task's log knows the record. Unless that is of version 1, it is `dataHash`. */
  readonly hash: string;
  /** The hash of what the record says, by which two versions of it are compared. */
  readonly dataHash: string;
}

export interface Receipt extends Hashed {
  readonly file: string;
  /** Only a `valid` receipt can pass a gate. */
  readonly validity: "valid" | "invalid" | "draft";
  readonly id: string;
  readonly role?: "executor" | "qa";
  /** The attempt or round. */
  readonly number?: number;
  readonly tool?: string;
  readonly family?: string;
  readonly model?: string;
  readonly sessionId?: string;
  readonly base?: string;
  readonly head?: string;
  readonly fingerprint?: string;
  readonly status?: string;
  readonly outcome?: string;
  readonly gates: readonly ClaimedGate[];
  readonly findings: readonly Finding[];
  readonly evidence: readonly string[];
  readonly notes: readonly string[];
  readonly knowledge: readonly string[];
  readonly extras: readonly Extra[];
}

export const isObjection = (status: string | undefined): boolean => status === "revise" || status === "reject";

export interface Evidence {
  readonly id: string;
  readonly kind?: string;
  readonly role?: string;
  readonly storage?: string;
  readonly availability?: string;
  readonly claim?: string;
  /** The criteria that it speaks to, by their text. */
  readonly criteria: readonly string[];
  readonly alt?: string;
  readonly command?: string;
  /** The name of a test, for an item that rests on one and has no file. */
  readonly test?: string;
  readonly artifact?: Position & { readonly path: string; readonly sha256?: string };
  readonly extras: readonly Extra[];
}

export interface Disposition {
  readonly finding: string;
  readonly receipt?: string;
  readonly disposition: string;
  readonly rationale?: string;
  readonly owner?: string;
  readonly targetTask?: string;
  readonly targetFinding?: string;
  readonly supersededBy?: string;
}

export interface Closeout extends Hashed {
  readonly valid: boolean;
  readonly acceptedReceipt?: string;
  readonly receipts: readonly string[];
  readonly dispositions: readonly Disposition[];
  readonly closedBy?: string;
  readonly closedAt?: string;
  readonly extras: readonly Extra[];
}

/** Why an executor could not finish, or why a turn of `ai run` is taken again. */
export const FAILURE_CLASSES = ["transient", "fixable", "needs_replan", "model_unavailable", "escalate"] as const;
export type FailureClass = (typeof FAILURE_CLASSES)[number];

export const EVIDENCE_KINDS = ["generated-result", "expected-reference", "golden", "comparison-diff"] as const;
