// How far the work that built-in collections describe has got, and which of it is under way.
import type { Boxes } from "../model/collection.js";
import type { Document } from "../model/document.js";
import { isNoLongerInForce } from "../model/in-force.js";
import type { Model } from "../model/model.js";

const FINISHED = /^(?:done|completed?|closed|implemented|shipped|released|merged)$/;
const NOT_STARTED = /^(?:|to[ -]?do|backlog|new|open|ready|planned|draft)$/;

/** Undefined where there is no box to tick. */
export function progressOf({ byPath }: Model, document: Document): Boxes | undefined {
  const from = document.builtIn?.progressFrom;
  const list = from ? byPath.get(from) : document;
  const boxes = list?.kind === "document" ? list.builtIn?.boxes : undefined;
  return boxes?.total ? boxes : undefined;
}

const isAllTicked = (boxes: Boxes | undefined): boolean => boxes !== undefined && boxes.done === boxes.total;

/** Whether a built-in collection's document tells of work that is over. */
export const hasEnded = (document: Document): boolean =>
  document.builtIn !== undefined &&
  (document.builtIn.isArchived || FINISHED.test(document.status ?? "") || isNoLongerInForce(document));

export function isInProgress(model: Model, document: Document): boolean {
  const { builtIn, status = "" } = document;
  if (!builtIn?.work || hasEnded(document)) return false;
  if (builtIn.work === "once-started") return !NOT_STARTED.test(status);
  return builtIn.work === "always" || !isAllTicked(progressOf(model, document));
}

/** The furthest on come first, and those with nothing left to tick come last. */
export function workInProgress(model: Model): Document[] {
  function share(document: Document): number {
    const boxes = progressOf(model, document);
    if (!boxes) return 0;
    return isAllTicked(boxes) ? -1 : boxes.done / boxes.total;
  }
  const underWay = model.documents.filter((document) => isInProgress(model, document));
  return underWay.sort((left, right) => share(right) - share(left));
}
