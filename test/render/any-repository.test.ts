// Seeded repositories of odd names and odd frontmatter.
import fc from "fast-check";
import { expect, test } from "vitest";
import { repoWith } from "../support/repo.js";
import { buildSite, contract, deadLinks } from "../support/site.js";

const pieces = (...parts) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 }).map((all) => all.join(""));
const segment = pieces(
  "a",
  "A",
  "é",
  "再",
  " b",
  "#",
  "?",
  "%2f",
  "'",
  '"',
  "<b>",
  "&",
  "+",
  "x.y",
  "con",
  "index",
  "~",
);
const text = pieces(
  "<script>bad()</script>",
  '" onload="bad()',
  "javascript:bad()",
  "[",
  ": ",
  "&a ",
  "*a",
  "\n",
  "d1",
  "{",
  "!!js/function ",
);
const key = fc.constantFrom(
  "id",
  "title",
  "type",
  "status",
  "owner",
  "tags",
  "summary",
  "order",
  "domain",
  "relations",
  "other",
);
const fields = fc.array(fc.tuple(key, text, fc.boolean()), { maxLength: 5 });
const file = fc.tuple(fc.array(segment, { minLength: 1, maxLength: 3 }), fields);

test.each([1, 2, 3])("every link exists and no script gets in, with seed %i", (seed) => {
  const made = fc.sample(file, { seed, numRuns: 40 });
  const pathOf = (at) => made[at % made.length][0].join("/");
  const files = made.flatMap(([, pairs], at) => {
    const head = pairs.map(([name, value, quoted]) => `${name}: ${quoted ? JSON.stringify(value) : value}`).join("\n");
    const link = `/${pathOf(at + 1)
      .split("/")
      .map(encodeURIComponent)
      .join("/")}`;
    return [
      [`${pathOf(at)}.md`, `---\n${head}\n---\n## Part\n[next](<${link}.md#part>) [code](<${link}.ts>) [[d1]]`],
      [
        `${pathOf(at)}.ts`,
        `import { 再$ as f } from ${JSON.stringify(`${"../".repeat(made[at][0].length - 1) || "./"}${pathOf(at + 1)}.js`)};\nexport function 再$() { f(); }`,
      ],
      [
        `.ai/tasks/queue/t${at}/task.yaml`,
        contract(`t${at}`, `feature: ${JSON.stringify(pathOf(at))}\ndepends_on: t${at + 1}\n${head}`),
      ],
    ];
  });
  const built = buildSite(repoWith({ "package.json": "{}", ".ai/config.yaml": "", ...Object.fromEntries(files) }));
  expect(deadLinks(built)).toEqual([]);
  const live = /<script>bad|<[^>"]*(?:"[^"]*"[^>"]*)*\sonload=|(?:href|src)="javascript:/;
  expect(Object.keys(built.files).filter((path) => path.endsWith(".html") && live.test(built.files[path]))).toEqual([]);
});
