// Files of test results and coverage. Real runners are tried in test/companion/proof/.
import { expect, test } from "vitest";
import { testName } from "../../src/model/test-results.js";
import { cargoLineReader } from "../../src/parse/results/cargo-lines.js";
import { parseCoverage } from "../../src/parse/results/coverage.js";
import { goEventReader } from "../../src/parse/results/go-events.js";
import { parseJunit } from "../../src/parse/results/junit.js";

const listed = (results) => results.map((result) => `${result.outcome}: ${testName(result)}`);
const findFile = (name) => ({ "com.shop.PayTest": "src/test/com/shop/PayTest.java", "a_spec.rb": "a_spec.rb" })[name];

test("JUnit: classes, files, nested suites and coloured output", () => {
  const xml = `<?xml version="1.0"?><testsuites><testsuite name="outer"><testsuite name="inner">
    <testcase classname="com.shop.PayTest" name="pays &lt;1&gt;"><system-out>\u001b[31m &#27;[0m</system-out></testcase>
    <testcase classname="Cart" file="a_spec.rb" name="Cart is empty"><error/></testcase>
    <testcase name="bare"><skipped/></testcase>
  </testsuite></testsuite></testsuites>`;
  expect(listed(parseJunit(xml, findFile))).toEqual([
    "passed: src/test/com/shop/PayTest.java > pays <1>",
    "failed: a_spec.rb > Cart is empty",
    "skipped: inner > bare",
  ]);
});

test.each([
  ["an entity of its own", '<!DOCTYPE t [<!ENTITY x "y">]><testsuite><testcase name="&x;"/></testsuite>'],
  ["half a file", '<testsuite><testcase name="a"/>'],
  ["another format", "<coverage/>"],
  ["nothing", ""],
])("JUnit with %s is refused", (_, xml) => {
  expect(() => parseJunit(xml, findFile)).toThrow();
});

test("Go: a test that never ends has failed, and only failures are shown", () => {
  const reader = goEventReader(false);
  const events = [
    { Action: "run", Test: "TestA" },
    { Action: "output", Test: "TestA", Output: "quiet\n" },
    { Action: "pass", Test: "TestA" },
    { Action: "run", Test: "TestB" },
    { Action: "output", Test: "TestB", Output: "panic: timed out\n" },
    { Action: "fail" },
    { Action: "build-output", Package: undefined, Output: "undefined: Half\n" },
    { Action: "fail", Package: "unbuilt" },
  ];
  const shown = events.map((event) => reader.read(`${JSON.stringify({ Package: "shop", ...event })}\n`));
  expect(shown.join("")).toBe("panic: timed out\nundefined: Half\n");
  expect(listed(reader.results())).toEqual(["passed: shop > TestA", "failed: shop > TestB", "failed: unbuilt"]);
});

test("Cargo: a doctest keeps its name when its line moves", () => {
  const reader = cargoLineReader();
  const lines = [
    "test tests::adds ... ok",
    "test slow ... ignored, later",
    "test src/lib.rs - add (line 3) ... FAILED",
  ];
  for (const line of [...lines, "test result: FAILED. 1 passed"]) reader.read(`${line}\n`);
  expect(listed(reader.results())).toEqual(["passed: tests > adds", "skipped: slow", "failed: src/lib.rs - add"]);
});

test.each([
  ["LCOV", "TN:\nSF:src/a.py\nDA:1,2\nDA:2,0\nend_of_record\n"],
  ["LCOV from Windows, with no last line end", "SF:src/a.py\r\nDA:1,2\r\nDA:2,0\r\nend_of_record"],
  [
    "Cobertura",
    `<!DOCTYPE coverage SYSTEM "coverage-04.dtd"><coverage><sources><source>src</source></sources>
     <class filename="a.py"><lines><line number="1" hits="2"/><line number="2" hits="0"/></lines></class></coverage>`,
  ],
])("coverage in %s", (_, text) => {
  const [file, ...others] = parseCoverage(text);
  expect(others).toEqual([]);
  expect(file.paths[0]).toBe("src/a.py");
  expect(file.lines).toEqual([
    { line: 1, ran: true },
    { line: 2, ran: false },
  ]);
});
