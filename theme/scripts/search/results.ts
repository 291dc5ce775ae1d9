// Runs the dialog's searches and shows the outcome of the latest one.
import { count } from "../../../src/model/wording.js";
import type { Searcher } from "../../../src/search/query.js";
import { hitOption, moreOption, type SearchView, select, showState } from "./view.js";

const PAGE_SIZE = 10;
/** A search that ends sooner replaces the old results without a flash of "Searching". */
const PATIENCE_MS = 250;

/** The returned function searches for the input's text, and shows a page more than the `kept` hits. */
export function createUpdater(view: SearchView, searcher: Searcher, siteUrl: (url: string) => string) {
  let latest = 0;
  return async (kept = 0): Promise<void> => {
    latest++;
    const turn = latest;
    const query = view.input.value.trim();
    if (!query)
      return showState(view, "empty", ["Search by title, id or any words.", "The start of a word is enough."]);
    const timer = setTimeout(() => {
      if (turn === latest && kept === 0) showState(view, "loading", ["Searching…"]);
    }, PATIENCE_MS);
    const result = await searcher.search(query, kept + PAGE_SIZE).catch((error: unknown) => console.error(error));
    clearTimeout(timer);
    if (turn !== latest) return;
    if (!result)
      return showState(view, "failed", ["Search could not load.", "Press Enter to try again, or reload the page."]);

    const { total, hits } = result;
    if (total === 0) return showState(view, "none", [`No results for “${query}”.`, "Try fewer words or filters."]);
    const options = hits.map((hit) => hitOption(hit, siteUrl(hit.url)));
    if (total > hits.length) options.push(moreOption());
    showState(view, "results", [count(total, "result")], options);
    select(view, options[kept]);
    options[kept]?.scrollIntoView({ block: "nearest" });
  };
}
