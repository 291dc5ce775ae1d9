// Every shape, at its full size. Each is also measured at a tenth of that.
import { BRANCH_CASES, CODE_SECTION, PAGE_CASES, TASK_CASES } from "../cases/growth.js";
import { COLD_BUILD, COLD_LINT } from "../cases/reader.js";
import { type Place, runAi } from "../commands.js";
import { writeFiles } from "../files.js";
import { commitAll, type Git } from "../git.js";
import { startTask, type TaskSize } from "../started-task.js";
import * as code from "./code.js";
import * as many from "./many-pages.js";
import * as one from "./one-page.js";
import type { Shape } from "./shape.js";

function finishTasks(size: number, place: Place, git: Git): void {
  git("switch", "--quiet", "--create", "many-tasks");
  for (let at = 0; at < size; at++) {
    const id = `step-${at}`;
    const path = `src/${id}.ts`;
    runAi(place, "task", "new", `Step ${at}`, "--id", id, "--risk", "low", "--target", path, "--start");
    writeFiles(place.root, [[path, `export const step = ${at};\n`]]);
    runAi(place, "task", "done", id, "--tool", "codex", "--summary", "Added the step");
    commitAll(git, `Add step ${at}`);
  }
}

const pages = (size: number, files: Shape["files"]): Shape => ({ size, files, cases: PAGE_CASES });

const task = (size: number, sizeOf: (size: number) => TaskSize): Shape => ({
  size,
  history: (share, place, git) => startTask(place, git, sizeOf(share)),
  cases: TASK_CASES,
});

export const SHAPES: Readonly<Record<string, Shape>> = {
  "long-document": pages(5000, one.longDocument),
  table: pages(5000, one.table),
  "long-list": pages(40_000, one.longList),
  "emoji-marks": pages(40_000, one.emojiMarks),
  "doubtful-emphasis": pages(5000, one.doubtfulEmphasis),
  "broken-anchors": pages(4000, one.brokenAnchors),
  "wiki-headings": pages(4000, one.wikiHeadings),
  "undefined-labels": pages(10_000, one.undefinedLabels),
  "ignore-comments": pages(30_000, one.ignoreComments),
  "many-pages": pages(5000, many.manyPages),
  diagrams: pages(500, many.diagrams),
  hub: pages(3000, many.hub),
  "broken-links": pages(3000, many.brokenLinks),
  namesakes: { size: 4000, files: many.namesakes, cases: [COLD_LINT] },
  succession: pages(3000, many.succession),
  "deep-folders": pages(90_000, many.deepFolders),
  "source-files": { size: 3366, files: code.sourceFiles, cases: [CODE_SECTION] },
  "index-file": { size: 5000, files: code.indexFile, cases: [COLD_BUILD] },
  "wide-task": task(3000, (files) => ({ files })),
  "long-task": task(200, (events) => ({ events })),
  "log-versions": task(500, (events) => ({ events, commitsEach: true, command: "git help --all" })),
  "many-tasks": { size: 200, history: finishTasks, cases: BRANCH_CASES },
};
