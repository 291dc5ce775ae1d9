// Phrases, with quotes and without.
import fc from "fast-check";
import { expect, test } from "vitest";
import { marks, siteOf } from "./site.js";

test.each([
  ['"high tide"', ["a", "t"]],
  ["“High, tide”", ["a", "t"]],
  ['"high tides"', ["b"]],
  ['"tides"', ["b"]],
  ['"hihg tide"', []],
  ['"tide high"', ["c"]],
  ['"high tide" noo', ["a"]],
  ['"high tide" "at noon"', ["a"]],
  ['"high tide" type:rule', ["t"]],
  ['"high tide" harbour', ["t"]],
  ['"high tide', ["a", "b", "c", "t"]],
  ['""', []],
])("%s finds %j", async (query, expected) => {
  const { urls } = siteOf({
    a: "High\ntide is at noon.",
    b: "Two high tides.",
    c: "The tide, high at noon.",
    t: { title: "About high tide", type: "rule", text: "In the harbour." },
  });
  expect((await urls(query)).sort()).toEqual(expected);
});

test("a total that was not checked in full says so", async () => {
  const { search } = siteOf({ a: "high tide", b: "high tide", c: "high tide" });
  expect(await search('"high tide"', 2)).toMatchObject({ total: 3, isEstimate: true });
  expect(await search('"high tide"', 3)).toMatchObject({ total: 3, isEstimate: false });
  expect(await search("high tide", 2)).toMatchObject({ total: 3, isEstimate: false });
});

test("quotes hold however many pages have the phrase's pairs apart", async () => {
  const apart = Array.from({ length: 70 }, (_, at) => [at, "see at high noon, or high tide"]);
  expect((await siteOf(Object.fromEntries(apart)).search('see "at high tide"', 10)).total).toBe(0);
});

test("a phrase among many pages with its words loads the text of few", async () => {
  const page = (at) => `tide the at ${`w${at} `.repeat(3000)} ${at === 150 ? "at the tide" : ""}`;
  const { urls, loaded, files } = siteOf(Object.fromEntries(Array.from({ length: 200 }, (_, at) => [at, page(at)])));
  const isText = (path) => path.includes("text-");
  expect(await urls('"at the tide"')).toEqual(["150"]);
  expect(files.filter(({ path }) => isText(path)).length).toBeGreaterThan(50);
  expect(files.filter(({ path }) => path.includes("pairs-")).length).toBeGreaterThan(8);
  expect([...loaded].filter(isText)).toHaveLength(1);
});

test("quotes find just the pages that have the phrase, and without quotes those come first", async () => {
  const words = (minLength, maxLength) =>
    fc.array(fc.constantFrom("ebb", "flow", "sea", "c++", "潮"), { minLength, maxLength, size: "max" });
  await fc.assert(
    fc.asyncProperty(fc.array(words(0, 120), { maxLength: 12 }), words(3, 4), async (pages, phraseWords) => {
      const phrase = phraseWords.join(" ");
      const texts = pages.map((page, at) => [`p${at}`, page.join(" ")]);
      const expected = texts.filter(([, text]) => ` ${text} `.includes(` ${phrase} `)).map(([url]) => url);
      const { hits, urls } = siteOf(Object.fromEntries(texts));
      const quoted = await hits(`"${phrase}"`);
      expect(quoted.map(({ url }) => url).sort()).toEqual(expected.sort());
      for (const hit of quoted) expect(marks(hit).join(" ")).toContain(phrase);
      expect((await urls(phrase)).slice(0, expected.length).sort()).toEqual(expected);
    }),
    { seed: 11, numRuns: 150 },
  );
});
