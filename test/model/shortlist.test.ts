import { expect, test } from "vitest";
import { shortlistOf } from "../../src/model/shortlist.js";

const namesOf = (length) => Array.from({ length }, (_, at) => `decision-${at}-on-retries`);

test("a short list is given whole, even for a name like none in it", () => {
  expect(shortlistOf(namesOf(300))("xyz")).toEqual(namesOf(300));
});

test("a long list is cut to one length, keeps its order, and keeps the name that was meant", () => {
  const names = namesOf(20_000);
  const chosen = shortlistOf(names)("Decision-19876-on-retires");
  expect(chosen).toHaveLength(300);
  expect(chosen).toContain("decision-19876-on-retries");
  expect(chosen).toEqual(names.filter((name) => chosen.includes(name)));
});

test("a name of two letters is found by the one that is right", () => {
  expect(shortlistOf([...namesOf(1000), "ux"])("uy")).toEqual(["ux"]);
});
