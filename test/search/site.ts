// Builds a search index from short page descriptions and opens it in memory.
import { readDataScript } from "../../src/model/data-script.js";
import { indexPage } from "../../src/search/page-index.js";
import { createSearch } from "../../src/search/query.js";
import { buildIndex } from "../../src/search/site-index.js";

/** Each page is its body text, or fields of a ListedPage with an optional `text`, `keywords` or `sections`. */
export function filesOf(pages) {
  const indexes = new Map();
  const listed = Object.entries(pages).map(([url, page]) => {
    const { text = "", keywords = [], ...fields } = typeof page === "string" ? { text: page } : page;
    const { sections = [{ anchor: "", heading: "", text }], id = "", path = url } = fields;
    indexes.set(path, structuredClone(indexPage({ keywords: [id, ...keywords], sections })));
    return { url, path, title: "Untitled", ...fields };
  });
  const files = buildIndex(
    listed.sort((left, right) => (left.url < right.url ? -1 : 1)),
    indexes,
  );
  return files.map(({ path, content }) => ({ path, content: String(content) }));
}

export function siteOf(pages) {
  const files = filesOf(pages);
  const loaded = new Set();
  const load = async (path) => {
    loaded.add(path);
    return readDataScript(files.find((file) => file.path === path).content);
  };
  const search = createSearch(load);
  const hits = async (query) => (await search(query, 50)).hits;
  return { files, loaded, search, hits, urls: async (query) => (await hits(query)).map((hit) => hit.url) };
}

export const marks = ({ snippet }) => snippet.ranges.map((range) => snippet.text.slice(...range));
