// Task folders: 80% done, 5% active and the rest queued, each depending on a few recent tasks.
import type { PlaneFile } from "../files.js";
import { body, type Page } from "./markdown.js";
import { at, times } from "./random.js";
import { type PlannedTask, recordFiles } from "./records.js";
import type { Text } from "./text.js";

const TASKS_PER_FEATURE = 12;
const DEPENDENCY_REACH = 20;

function yamlList(key: string, items: readonly string[]): string {
  if (items.length === 0) return `${key}: []`;
  const lines = items.map((item) => `  - "${item}"`);
  return [`${key}:`, ...lines].join("\n");
}

function stateAt(progress: number): "done" | "active" | "queue" {
  if (progress < 0.8) return "done";
  return progress < 0.85 ? "active" : "queue";
}

export function* taskFiles(text: Text, count: number, documents: readonly Page[]): Generator<PlaneFile> {
  const features = times(Math.ceil(count / TASKS_PER_FEATURE), text.title);
  const tasks = times<PlannedTask>(count, (index) => ({
    id: `task_${String(index + 1).padStart(2, "0")}_${text.name()}`,
    acceptance: text.some(3, 6, text.sentence),
  }));

  for (const [index, task] of tasks.entries()) {
    const state = stateAt(index / count);
    const folder = `.ai/tasks/${state}/${task.id}`;
    const recent = () => at(tasks, text.between(Math.max(0, index - DEPENDENCY_REACH), index - 1)).id;
    const dependencies = new Set(times(Math.min(index, text.between(1, 3)), recent));
    const contract = [
      `id: "${task.id}"`,
      `title: "${text.title()}"`,
      `feature: "${at(features, Math.floor(index / TASKS_PER_FEATURE))}"`,
      `status: "${state}"`,
      `risk: "${text.pick(["low", "medium", "medium"])}"`,
      'preferred_tool: "codex"',
      'review_tool: "claude"',
      'isolation_strategy: "branch"',
      'verification_scope: "affected"',
      yamlList("depends_on", [...dependencies]),
      `input_contract: >\n  ${text.prose(2, 4)}`,
      `output_contract: >\n  ${text.prose(2, 4)}`,
      yamlList("target_files", [`src/area-${index + 1}/**`, `test/area-${index + 1}/**`]),
      yamlList("forbidden_files", ["migrations/**"]),
      yamlList("acceptance_tests", task.acceptance),
      yamlList("commands", ["npm test"]),
      `known_risks: >\n  ${text.prose(1, 2)}`,
    ];
    yield [`${folder}/task.yaml`, `${contract.join("\n")}\n`];
    for (const title of ["Brief", "Context"]) {
      const path = `${folder}/${title.toLowerCase()}.md`;
      yield [path, body(text, { path, title }, text.between(1, 2), documents)];
    }
    if (state === "done") yield* recordFiles(text, task, folder);
  }
}
