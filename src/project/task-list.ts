// The tasks in brief, read without checking them.
import { phaseOf } from "../model/log.js";
import { sortNaturally } from "../model/order.js";
import { childPath } from "../model/paths.js";
import { CONTRACT_FILE, LOG_FILE, TASK_STATES } from "../model/task-folder.js";
import { Fields } from "../parse/fields.js";
import { parseLog } from "../parse/log.js";
import { decode } from "../parse/source.js";
import { parseYaml } from "../parse/yaml.js";
import { readSource } from "../repo/files.js";
import { listTaskFolders } from "../repo/task-folders.js";

export interface TaskRow {
  readonly id: string;
  readonly state: string;
  readonly path: string;
  readonly title?: string;
  readonly risk?: string;
  readonly feature?: string;
}

export function listTasks(root: string): TaskRow[] {
  return sortNaturally(listTaskFolders(root), ({ state, id }) => `${TASK_STATES.indexOf(state)} ${id}`).map(
    ({ id, state, path }) => {
      const text = (name: string): string => {
        const file = readSource(root, childPath(path, name));
        return file ? decode(file).text : "";
      };
      const fields = new Fields(parseYaml(text(CONTRACT_FILE)).value);
      const phase = state === "archive" ? phaseOf({ state, log: parseLog(text(LOG_FILE), id) }) : state;
      return {
        id,
        state: phase,
        path,
        title: fields.text("title"),
        risk: fields.word("risk"),
        feature: fields.text("feature"),
      };
    },
  );
}
