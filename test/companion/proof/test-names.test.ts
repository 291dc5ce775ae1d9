import { expect, test } from "vitest";
import { nameTest, resultOfName } from "../../../src/companion/proof/test-names.js";

test.each([
  ["rounds", "test/a.test.js > price > rounds", true],
  ["price rounds", "test/a.test.js > price > rounds", true],
  ["price › rounds", "test/a.test.js > price > rounds", true],
  ["./test/a.test.js", "test/a.test.js > price > rounds", true],
  ["tests/test_a.py::TestPay::test_eur", "tests/test_a.py > TestPay > test_eur[1]", true],
  ["TestPay", "pay > TestPay/eur", true],
  ["a > b", "test/a.test.js > a > b", true],
  ["round", "test/a.test.js > price > rounds", false],
  ["rounds", "test/a.test.js > rounds up", false],
  ["up", "test/a.test.js > rounds up", false],
  ["TestPay", "TestPayment", false],
])("%s against %s", (typed, name, expected) => {
  expect(nameTest(typed)(name)).toBe(expected);
});

test("a suite is proven by one of its tests, and fails by one", () => {
  const results = new Map([
    ["a > one", "passing"],
    ["a > two", "proven"],
    ["b > one", "failed"],
  ]);
  expect(["a", "one", "c"].map((name) => resultOfName(name, results))).toEqual(["proven", "failed", "missing"]);
});
