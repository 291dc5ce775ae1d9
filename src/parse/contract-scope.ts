// The keys of a contract that say which files may change. The hook loads this file, so it imports only the type of the schema.
import type { ContractShape } from "../model/schemas/contract.js";
import type { Contract } from "../model/task.js";
import type { Fields } from "./fields.js";

export type ScopeTerms = Pick<Contract, "targets" | "forbidden" | "isolation">;

export function readScopeTerms(fields: Fields<ContractShape>): ScopeTerms {
  return {
    targets: fields.texts("target_files"),
    forbidden: fields.texts("forbidden_files"),
    isolation: fields.word("isolation_strategy"),
  };
}
