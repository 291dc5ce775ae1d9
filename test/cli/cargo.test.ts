// `ai cargo-cache clean`, with a stand-in for cargo.
import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { repoWith } from "../support/repo.js";

test("cargo clean runs only with both --workspace and --yes", () => {
  const files = repoWith({
    ".ai/config.yaml": "version: 1\nextensions: { enabled: [rust] }",
    "bin/cargo": '#!/bin/sh\necho "$@" > cargo-arguments',
  });
  chmodSync(files.path("bin/cargo"), 0o755);
  const repo = files.with({ PATH: files.path("bin") + delimiter + process.env.PATH });
  for (const flags of [["--workspace"], ["--yes"]]) expect(repo.ai("cargo-cache", "clean", ...flags).status).toBe(2);
  expect(repo.has("cargo-arguments")).toBe(false);
  expect(repo.ai("cargo-cache", "clean", "--workspace", "--yes").status).toBe(0);
  expect(repo.read("cargo-arguments")).toBe("clean\n");
});
