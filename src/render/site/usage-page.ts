// This machine's token totals. Only `docs serve` has this page.
import { costText, TOKEN_CLASSES, type Total, type UsageSummary } from "../../model/usage.js";
import { renderTemplate } from "../templates.js";
import type { Page } from "./page.js";
import type { PageFrame } from "./shell.js";

const rowOf = (total: Total) => ({
  name: [total.tool, total.model].filter(Boolean).join(" "),
  notes: total.notes.join("; "),
  figures: TOKEN_CLASSES.map((name) => total.tokens?.[name]?.toLocaleString("en") ?? "unknown"),
  cost: costText(total) ?? "unknown",
});

export function usagePage(page: Page, { builtAt, totals, tasks }: UsageSummary): PageFrame {
  const byId = new Map(page.model.tasks.map((task) => [task.id, task]));
  const tables = [
    { title: "This repository", rows: totals.map(rowOf) },
    ...tasks.flatMap(({ task: id, totals: own }) => {
      const task = byId.get(id);
      return task ? { ...page.link(task), rows: own.map(rowOf) } : [];
    }),
  ];
  const classes = TOKEN_CLASSES.map((name) => name.replace("_", " "));
  return { tab: "usage", title: "Usage", main: renderTemplate("site/usage", { builtAt, tables, classes }) };
}
