// How often a phrase that stands on one page only puts that page among the first three results.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readDataScript } from "../src/model/data-script.js";
import { type Chunk, chunkPath, type IndexManifest, MANIFEST_PATH } from "../src/search/format.js";
import { createSearch } from "../src/search/query.js";
import { createRandom } from "./plane/random.js";

const TRIES = 300;
const FIRST_RESULTS = 3;
/** As many as the dialog asks for. */
const LIMIT = 10;
const FORMS = [
  { name: "Phrase", queryOf: (phrase: string) => phrase, target: 90 },
  { name: "Phrase in quotes", queryOf: (phrase: string) => `"${phrase}"`, target: 98 },
];

interface PageText {
  readonly path: string;
  readonly lines: string[];
  readonly plain: string;
}

/** Only letters and digits, by a rule of its own rather than the search's. */
const plainly = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;

function readPages(site: string): PageText[] {
  const read = <Value>(path: string): Value => readDataScript(readFileSync(join(site, path), "utf8"));
  const pages = read<IndexManifest>(MANIFEST_PATH).chunks.flatMap((first) => read<Chunk>(chunkPath(first)));
  return pages.map(([[, path, title], sections]) => {
    const lines = sections.flatMap(([, heading, text]) => [heading, ...text.split("\n")]);
    return { path, lines, plain: plainly([title, ...lines].join(" ")) };
  });
}

/** Three to six words in a row of prose or code, as they are written, from a random place of a random page. */
function choosePhrases(pages: PageText[], seed: number): { phrase: string; path: string }[] {
  const random = createRandom(seed);
  const chosen = [];
  for (let attempt = 0; chosen.length < TRIES && attempt < 100 * TRIES; attempt++) {
    const { path, lines } = random.pick(pages);
    const words = lines.flatMap((line) => [...(line.match(/\S+/g) ?? []), "\n"]);
    const length = random.between(3, 6);
    const start = random.between(0, words.length);
    const taken = words.slice(start, start + length);
    if (taken.length < length || !taken.every((word) => /^[^"“”]*\p{L}[^"“”]*$/u.test(word))) continue;
    const phrase = taken.join(" ");
    const wanted = plainly(phrase);
    if (pages.filter(({ plain }) => plain.includes(wanted)).length === 1) chosen.push({ phrase, path });
  }
  return chosen;
}

/** A line for each form of query. Each search starts with nothing loaded. */
export async function measurePhrases(site: string, seed: number): Promise<string> {
  const phrases = choosePhrases(readPages(site), seed);
  const lines = [];
  for (const { name, queryOf, target } of FORMS) {
    let found = 0;
    let bytes = 0;
    async function load<Value>(path: string): Promise<Value> {
      const file = readFileSync(join(site, path));
      bytes += file.length;
      return readDataScript(file.toString());
    }
    for (const { phrase, path } of phrases) {
      const { hits } = await createSearch(load)(queryOf(phrase), LIMIT);
      if (hits.slice(0, FIRST_RESULTS).some((hit) => hit.path === path)) found++;
    }
    const share = (100 * found) / phrases.length;
    const outcome = `≥ ${target}% ${share >= target ? "met" : "MISSED"}`;
    const loaded = `${Math.round(bytes / phrases.length / 1e3)} KB loaded on average`;
    lines.push(
      `${name}: ${found} of ${phrases.length} in the first three (${share.toFixed(1)}%; ${outcome}), ${loaded}`,
    );
  }
  return lines.join("\n");
}
