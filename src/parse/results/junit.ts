// JUnit XML to test results.
import { XmlElement } from "@rgrove/parse-xml";
import type { TestOutcome, TestResult } from "../../model/test-results.js";
import { childElements, elementsNamed, readXml } from "./xml.js";

/** The project's file that a path or a dotted name such as `tests.test_pay` stands for. */
export type FindFile = (name: string) => string | undefined;

function outcomeOf(testCase: XmlElement): TestOutcome {
  const marks = childElements(testCase).map(({ name }) => name);
  if (marks.includes("failure") || marks.includes("error")) return "failed";
  return marks.includes("skipped") ? "skipped" : "passed";
}

/** Splits `tests.test_pay.TestRefund` into a file and the classes within it. */
function locateClass(dotted: string, findFile: FindFile): Pick<TestResult, "file" | "titles"> | undefined {
  const parts = dotted.split(".");
  for (let length = parts.length; length > 0; length--) {
    const file = findFile(parts.slice(0, length).join("."));
    if (file) return { file, titles: parts.slice(length) };
  }
  return undefined;
}

function locate(testCase: XmlElement, findFile: FindFile): Pick<TestResult, "file" | "titles"> {
  const { classname = "", name = "", file = "" } = testCase.attributes;
  // pytest names a module that it could not collect, or that skips itself, in this way.
  const wholeFile = classname === "" ? findFile(name) : undefined;
  if (wholeFile) return { file: wholeFile, titles: [] };
  // The class comes first: for an inherited test, `file` is where its base class is.
  const ofClass = locateClass(classname, findFile);
  if (ofClass) return { file: ofClass.file, titles: [...ofClass.titles, name] };
  const suite = testCase.parent instanceof XmlElement ? testCase.parent.attributes : {};
  const group = classname || suite.name;
  const titles = group && !name.includes(group) ? [group, name] : [name];
  return { file: findFile(file || suite.file || "") ?? "", titles };
}

export function parseJunit(text: string, findFile: FindFile): TestResult[] {
  const root = readXml(text);
  if (!root.name.startsWith("testsuite")) throw new Error(`It starts with <${root.name}>, and not <testsuites>.`);
  return elementsNamed(root, "testcase").map((testCase) => ({
    ...locate(testCase, findFile),
    outcome: outcomeOf(testCase),
  }));
}
