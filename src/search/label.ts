// What the index says of a page beside its text: its names, its type and its status.
import { IN_KEYWORDS, IN_TITLE } from "./format.js";
import { exactKey, filterKey, numberKey } from "./keys.js";
import { type Counts, countKey, countsSoFar, countText, startPage } from "./term-counter.js";

export interface Label {
  /** Relative to the site's root. */
  readonly url: string;
  /** In the repository. */
  readonly path: string;
  readonly title: string;
  readonly id?: string;
  readonly type?: string;
  readonly status?: string;
}

/** `0040-queues.md` or `eip-20.md`, also as the folder of an index page. `03-setup.md` and a date only give an order. */
const NUMBERED = /(?:^|\/)(?:[a-z]{3}[-_]?(\d{1,6})|(\d{3,6})(?!-\d\d-))(?:[-_][^/]*)?(?:\/(?:readme|index))?\.\w+$/i;

export function indexLabel({ path, title, id, type, status }: Label): { counts: Counts; titleLength: number } {
  startPage();
  const titleLength = countText(title, IN_TITLE);
  if (title) countKey(exactKey(title), IN_TITLE);
  if (id) countKey(exactKey(id), IN_KEYWORDS);
  if (type) countKey(filterKey("type", type), IN_KEYWORDS);
  if (status) countKey(filterKey("status", status), IN_KEYWORDS);
  const [, afterName, atStart] = NUMBERED.exec(path) ?? [];
  const number = afterName ?? atStart;
  if (number) countKey(numberKey(number), IN_KEYWORDS);
  return { counts: countsSoFar(), titleLength };
}
