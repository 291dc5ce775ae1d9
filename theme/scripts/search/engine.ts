// Loads the search bundle on first use, and again after a failure.
import type { Search, SearchResult } from "../../../src/search/query.js";
import { forgetData, loadData, loadScript } from "../site-data.js";

let loading: Promise<Search> | undefined;

async function load(): Promise<Search> {
  if (!casefile.createSearch) await loadScript("assets/search.js");
  if (!casefile.createSearch) throw new Error("assets/search.js is not the search script.");
  return casefile.createSearch(loadData);
}

/** Files of two builds must not be mixed. */
export function forgetIndex(): void {
  loading = undefined;
  forgetData("search/");
}

export async function search(query: string, limit: number): Promise<SearchResult> {
  loading ??= load();
  try {
    return await (await loading)(query, limit);
  } catch (error) {
    forgetIndex();
    throw error;
  }
}
