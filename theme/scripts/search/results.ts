// Runs the dialog's searches and shows the outcome of the latest one.
import { count } from "../../../src/model/wording.js";
import { search } from "./engine.js";
import { hitOption, moreOption, type SearchView, select, showState } from "./view.js";

const PAGE_SIZE = 10;
/** A search that ends sooner replaces the old results without a flash of "Searching". */
const PATIENCE_MS = 250;

let latest = 0;

/** Searches for the input's text, and shows enough hits to select the one at `position`. */
export async function showResults(view: SearchView, position = 0): Promise<void> {
  latest++;
  const turn = latest;
  const query = view.input.value.trim();
  if (!query) showState(view, "empty", ["Search by title, id or any words.", "The start of a word is enough."]);
  const timer = setTimeout(() => {
    if (turn === latest && query && position === 0) showState(view, "loading", ["Searching…"]);
  }, PATIENCE_MS);
  const limit = (Math.floor(position / PAGE_SIZE) + 1) * PAGE_SIZE;
  // With no query, this only loads the script while the reader types.
  const result = await search(query, limit).catch((error: unknown) => console.error(error));
  clearTimeout(timer);
  if (turn !== latest) return;
  if (!result) return showState(view, "failed", ["Search could not load."]);
  if (!query) return;

  const { total, isEstimate, hits } = result;
  if (total === 0) return showState(view, "none", ["No results.", "Try fewer words, quotes or filters."]);
  const options = hits.map(hitOption);
  if (total > hits.length) options.push(moreOption());
  showState(view, "results", [`${isEstimate ? "About " : ""}${count(total, "result")}`], options);
  const option = options[position] ?? options.at(-1);
  select(view, option);
  option?.scrollIntoView({ block: "nearest" });
}
