// `npm run demo [-- DIR]`: replays the example, then builds its site.
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { REPORTS_FOLDER } from "../../src/model/paths.js";
import { replay } from "./replay.js";

const stage = await replay(resolve(process.argv[2] ?? "demo"), (task) => console.log(`Replaying ${task}`));
const { out } = stage.ai<{ out: string }>("docs", "build");
const reportOf = (task: string): URL => pathToFileURL(join(stage.root, REPORTS_FOLDER, `${task}.html`));
console.log(`\nThe example's site:        ${pathToFileURL(join(out, "index.html"))}`);
console.log(`A task that is proven:     ${reportOf("task_03_retry_backoff")}`);
console.log(`A task that bends a test:  ${reportOf("task_05_retry_after")}`);
