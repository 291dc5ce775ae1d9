// The counts that the reader's commands end with.
import { countSeverities } from "../../model/diagnostic.js";
import type { Model } from "../../model/model.js";
import { count } from "../../model/wording.js";

export function modelCounts({ documents, tasks, diagnostics }: Model) {
  return { documents: documents.length, tasks: tasks.length, ...countSeverities(diagnostics) };
}

export function contentsPhrase({ documents, tasks }: Model): string {
  const documentCount = count(documents.length, "document");
  return tasks.length > 0 ? `${documentCount} and ${count(tasks.length, "task")}` : documentCount;
}

export function publicPhrase(published: number, { documents }: Model): string {
  return `${count(published, "public document")} of ${documents.length}`;
}

export function findingsPhrase({ diagnostics }: Pick<Model, "diagnostics">): string {
  const { errors, warnings } = countSeverities(diagnostics);
  return `${count(errors, "error")}, ${count(warnings, "warning")}`;
}
