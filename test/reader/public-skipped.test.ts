// A public build names the public pages that it skipped for broken frontmatter.
import { expect, test } from "vitest";
import { repoWith } from "../support/repo.js";

const MEANT = {
  "colon.md": "---\ntitle: Tides: a guide\nvisibility: public\n---\nText",
  "open/latin.md": Buffer.from("# Caf\xe9", "latin1"),
  "open/matched.md": "---\ntitle: [Tides\n---\nText",
  "toml.md": '+++\ntitle = Tides\nvisibility = "public"\n+++\nText',
  "unclosed.md": "---\nvisibility: public\n\n# Tides",
};
const OTHERS = {
  "casefile.yaml": 'docs: { public: [open, "!open/held.md"] }',
  "open/sound.md": "# Sound",
  "open/held.md": "---\ntitle: [Tides\n---\nText",
  "open/internal.md": "---\nvisibility: internal\ntitle: Tides: a guide\n---\nText",
  "private.md": "---\n# visibility: public\ntitle: [Tides\n---\nText",
};

test("in its text and its JSON, and no page that was never meant to be public", () => {
  const repo = repoWith({ ...MEANT, ...OTHERS });
  const paths = Object.keys(MEANT);
  const list = `Skipped 5 public pages for broken frontmatter:\n  ${paths.join("\n  ")}\n`;
  expect(repo.docs("build", "--public").stdout).toContain(list);
  expect(repo.docs("build", "--public", "--json").json()).toMatchObject({ published: 1, skipped: paths });
});

test("also when that leaves none", () => {
  const result = repoWith({ "colon.md": MEANT["colon.md"] }).docs("build", "--public");
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("broken frontmatter: colon.md") });
});
