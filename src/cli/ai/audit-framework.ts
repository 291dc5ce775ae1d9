import { openPlane } from "../../companion/open.js";
import type { Invocation, Outcome } from "../command.js";
import lint from "../docs/lint.js";
import audit from "./audit-verify.js";

export default async function run({ directory }: Invocation<object>): Promise<Outcome> {
  openPlane(directory);
  const linted = await lint({ directory, args: [], options: { cache: true } });
  const audited = await audit({ directory, args: [], options: {} });
  return {
    exit: linted.exit || audited.exit,
    data: { lint: linted.data, audit: audited.data },
    print() {
      linted.print();
      audited.print();
    },
  };
}
