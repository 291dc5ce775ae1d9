// The order of hits. Pages that tie are in the order of their URLs, so each expected order here goes against that.
import { expect, test } from "vitest";
import { siteOf } from "./site.js";

const filler = (count) => "other words ".repeat(count);
const section = (heading, text = "") => ({ sections: [{ anchor: "", heading, text }] });
const many = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`x${at}`, text]));

test.each([
  ["more uses beat fewer", "tide", { a: "tide sea sea sea", b: "tide tide tide sea" }],
  ["a short page beats a long one", "tide", { a: `tide ${filler(200)}`, b: "tide and more" }],
  [
    "a short title beats a long one",
    "tide",
    { a: { title: "On the tide of the far north" }, b: { title: "The tide" } },
  ],
  ["a heading beats the body", "tide", { a: section("sea", "tide"), b: section("tide", "sea") }],
  ["a keyword beats a heading", "tide", { a: section("tide"), b: { keywords: ["tide"] } }],
  ["the form as typed beats another", "tides", { a: "tide", b: "tides" }],
  [
    "many uses of another form beat one as typed",
    "tides",
    { a: `tides ${filler(7)}`, b: "tide ".repeat(14), ...many(20, filler(7)) },
  ],
  ["another form beats a completion", "tide", { a: "tideway", b: "tides" }],
  [
    "one completion in a heading beats many in the body",
    "tid",
    { a: "tidal tidbit tidemark tideway tidily tidy", b: section("Tidings") },
  ],
  [
    "a pasted message with quotes in it is a phrase",
    'cannot open "tide" table',
    { a: "table tide open cannot ".repeat(9), b: `${filler(300)} cannot open "tide" table` },
  ],
  [
    "a question as it was asked beats a title with its subject",
    "why is it high tide",
    { a: { title: "High tide" }, b: `${filler(300)} Why is it high tide?` },
  ],
  ["a title in another form beats the body", "tides", { a: "tides", b: { title: "The tide" } }],
  ["neighbours beat words apart", "high tide", { a: "high sea tide", b: "sea high tide" }],
  ["a page in use beats one set aside", "tide", { a: { text: "tide tide", isSidelined: true }, b: "tide sea" }],
  [
    "a heading of a page in use beats the title of one set aside",
    "tide tables",
    {
      a: { title: "tide-tables.js", keywords: ["test/tide-tables.js"], isSidelined: true },
      b: section("Tide tables", "tide tables"),
    },
  ],
  ["an identifier beats its words", "maxTide", { a: "max max tide tide", b: `setMaxTideLevel ${filler(9)}` }],
  [
    "a rare word counts for more than a common one",
    "sea tide",
    { a: "sea sea sea x tide", b: "tide tide tide x sea", ...many(20, "sea") },
  ],
  [
    "both words a few times beat one word many times",
    "sea tide",
    { a: `${"sea ".repeat(14)}x tide`, b: `${"sea x ".repeat(5)}${"tide ".repeat(5)}` },
  ],
  [
    "a phrase beats any number of its words",
    "at high tide",
    { a: "tide high at ".repeat(20), b: `${filler(300)} at high tide` },
  ],
  [
    "a phrase beats its pairs in other places",
    "at high tide",
    { a: "at high noon, or high tide", b: `${filler(300)} at high tide` },
  ],
  [
    "a title with all the words beats a phrase in passing",
    "tide table format",
    { a: `${filler(50)} tide table format`, b: { title: "The format of tide tables" } },
  ],
])("%s", async (_, query, pages) => {
  expect(await siteOf(pages).urls(query)).toEqual(["b", "a"]);
});

test("a successor stands above what it superseded, unless the query names only the old one", async () => {
  const { urls } = siteOf({
    a: { id: "adr-1", title: "Ferries at dawn", text: "ferries ferries", isSidelined: true, successors: ["c"] },
    b: "ferries",
    c: { title: "A bridge", text: `${filler(400)} no ferries at dawn, see adr-1` },
  });
  expect(await urls("ferries")).toEqual(["c", "a", "b"]);
  expect(await urls("adr-1")).toEqual(["a", "c"]);
  expect(await urls("Ferries at dawn")).toEqual(["a", "c"]);
});

test("of two decisions with one title, the successor is first", async () => {
  const { urls } = siteOf({
    a: { title: "Ferries", text: "ferries ".repeat(40), successors: ["b"] },
    b: { title: "Ferries" },
  });
  expect(await urls("ferries")).toEqual(["b", "a"]);
});

test.each([
  ["40", "text/0040-tides.md"],
  ["RFC 40", "text/0040-tides.md"],
  ["rfc0040", "text/0040-tides.md"],
  ["#7", "text/eip-7/README.md"],
  ["3", "cites.md"],
  ["2024", "cites.md"],
  ["day 40", "cites.md"],
  ["sha40", "cites.md"],
])("the number in %j leads to %s", async (query, first) => {
  const { urls } = siteOf({
    "cites.md": "RFC 40, RFC 40, rfc0040, day 40, sha40, 3, 7 and 2024",
    "text/0040-tides.md": "A shared RFC.",
    "text/eip-7/README.md": "Another.",
    "text/03-setup.md": "A chapter.",
    "text/2024-05-01-news.md": "A post.",
  });
  expect((await urls(query))[0]).toBe(first);
});
