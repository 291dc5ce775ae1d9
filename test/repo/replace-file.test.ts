import { chmodSync, chownSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { replaceFile } from "../../src/repo/replace-file.js";
import { Repo } from "../support/repo.js";

test("a file that is replaced keeps its mode whatever the umask, and its owner", () => {
  const repo = new Repo().write({ "report.html": "old" });
  const path = repo.path("report.html");
  chmodSync(path, 0o666);
  if (process.getuid?.() === 0) chownSync(path, 1234, 1234);
  const like = statSync(path);
  replaceFile(path, "new", { like });
  expect(statSync(path)).toMatchObject({ mode: like.mode, uid: like.uid, gid: like.gid });
  expect(repo.read("report.html")).toBe("new");
});

test("a link is replaced, and the file that it led to is left", () => {
  const repo = new Repo().write({ "mine.txt": "mine" });
  symlinkSync("mine.txt", repo.path("page.html"));
  replaceFile(repo.path("page.html"), "page");
  expect([repo.read("mine.txt"), repo.read("page.html")]).toEqual(["mine", "page"]);
});

test("a name as long as the file system allows can be written", () => {
  const repo = new Repo();
  const name = "n".repeat(255);
  replaceFile(repo.path(name), "text");
  expect(readdirSync(repo.root)).toEqual([name]);
});

test("a write that fails gives its own error, and leaves no file or folder", () => {
  const repo = new Repo().write({ "taken/file": "" });
  expect(() => replaceFile(repo.path("taken"), "text")).toThrow(/rename/);
  const options = { temporary: repo.path("absent/staged"), makeFolder: true };
  expect(() => replaceFile(repo.path("new/file"), "text", options)).toThrow(/open/);
  expect(readdirSync(repo.root)).toEqual(["taken"]);
});
