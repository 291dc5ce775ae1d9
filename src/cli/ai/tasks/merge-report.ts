// `ai merge --report`. The report is drawn from the verdict that was just reached, so it has what --run found.
import type { Plane } from "../../../companion/open.js";
import { exportReport, formatOfFile } from "../../../report/export.js";
import type { Given } from "../../../report/gather/select.js";
import { writeReport } from "../../../report/report-file.js";

/** `file` is absolute. Gives its path. */
export async function writeJudgedReport(plane: Plane, file: string, given: Given): Promise<string> {
  const selection = { task: "task" in given ? given.task.task.id : undefined, base: plane.base };
  const { content } = await exportReport(plane, selection, formatOfFile(file), given);
  return writeReport(plane.folder, file, "", content);
}
