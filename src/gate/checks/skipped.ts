// Names the commands that are not run. They fail no gate, so a reviewer must be told of them.
import { skipReason } from "../../model/skipped-commands.js";
import type { Case } from "../case/case.js";
import { pass, type Result } from "../verdict.js";
import { inCode } from "./wording.js";

export function checkSkipped({ commands }: Pick<Case, "commands">): Result | undefined {
  const skipped = commands.filter(skipReason).map((command) => `${inCode(command)} (${skipReason(command)})`);
  return skipped.length > 0 ? pass("missing", `Not run: ${skipped.join(", ")}.`) : undefined;
}
