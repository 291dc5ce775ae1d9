// At these sizes a quadratic pass or a spread into arguments hangs or overflows the stack.
import { expect, test } from "vitest";
import { htmlOf } from "./render.js";

test.each([
  ["a line of 1 MB", "word ".repeat(200_000), "word", 200_000],
  ["dollars", "$".repeat(50_000), "$", 50_000],
  ["prices", "$5 ".repeat(50_000), "$5", 50_000],
  ["brackets", "[".repeat(50_000), "[", 50_000],
  ["links", "[a](b) ".repeat(50_000), "<a ", 50_000],
  ["wiki links", "[[a]] ".repeat(50_000), "<a ", 50_000],
  ["table rows", `|a|b|\n|-|-|\n${"|c|d|\n".repeat(5000)}`, "<tr>", 5001],
  ["marks beside emoji", "😀*".repeat(40_000), "😀", 40_000],
  ["lists below doubtful emphasis", `2\\**10, 2\\**6\n\n${"a\n\n- b\n\n".repeat(20_000)}`, "2**", 2],
  ["an unclosed comment", `Shown\n\n${"<!-- Shown ".repeat(50_000)}`, "Shown", 1],
  ["spaces after a rule", `---${" ".repeat(1_000_000)}two words`, "two words", 1],
])("renders all of %s", async (_name, markdown, piece, count) => {
  expect((await htmlOf(markdown)).split(piece).length - 1).toBe(count);
});
