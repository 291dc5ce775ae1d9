// Every document in one list.
import type { Document } from "../../model/document.js";
import { isInProgress, progressOf } from "../../validate/work-in-progress.js";
import { labelOf } from "../badges.js";
import { renderTemplate } from "../templates.js";
import { filterable } from "./filters.js";
import { ancestors } from "./navigation.js";
import type { Page } from "./page.js";
import type { PageFrame } from "./shell.js";
import { librarySwitcher } from "./switcher.js";

const COLUMNS = ["type", "status", "domain", "owner"] as const;

/** What a row is found by, beyond what it shows. */
function unshownNames({ id, tags, path }: Document): string {
  return [id ?? "", ...tags].filter((name) => !path.includes(name)).join(" ");
}

export function libraryPage(page: Page): PageFrame {
  const documents = page.tree.readingOrder.map((document) => ({
    document,
    href: page.link(document).href,
    boxes: progressOf(page.model, document),
    names: unshownNames(document),
  }));
  const { form, rows } = filterable(documents, "documents", [
    { name: "section", of: ({ document }) => ancestors(page, document.path)[0]?.title },
    { name: "corpus", of: ({ document }) => document.corpus, label: labelOf },
    { name: "type", of: ({ document }) => document.type, label: labelOf },
    { name: "domain", of: ({ document }) => document.domain },
    { name: "status", of: ({ document }) => document.status, label: labelOf },
    { name: "work", of: ({ document }) => (isInProgress(page.model, document) ? "in progress" : []), label: labelOf },
    { name: "owner", of: ({ document }) => document.owner },
    { name: "tag", of: ({ document }) => document.tags },
  ]);
  const columns = COLUMNS.filter((column) => documents.some(({ document }) => document[column]));
  const main = renderTemplate("site/library", { switcher: librarySwitcher(page), form, columns, rows });
  return { tab: "library", title: "Library", main };
}
