// The order of the test files, which keeps all workers busy to the end.
import { BaseSequencer } from "vitest/node";

/** The folders that start the most programs. They also start them faster while the worker is still small. */
const SLOW = ["gate", "companion", "cli", "report", "render"];

function rank({ moduleId }) {
  const at = SLOW.findIndex((folder) => moduleId.includes(`/test/${folder}/`));
  return at === -1 ? SLOW.length : at;
}

export class SlowFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}
