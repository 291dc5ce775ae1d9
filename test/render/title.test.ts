import { expect, test } from "vitest";
import { repoWith } from "../support/repo.js";

test("the site's title is the README's heading, even below a logo", () => {
  const repo = repoWith({ "README.md": '<div align="center">A logo</div>\n\n# Example\n', "guide.md": "# Guide\n" });
  expect(repo.docs("build").status).toBe(0);
  expect(repo.read("_site/llms.txt")).toMatch(/^# Example\n/);
});
