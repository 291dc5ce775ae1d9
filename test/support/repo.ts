// A real temporary repository, and the real commands run in it.
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const EXAMPLE = join(PROJECT, "fixtures/example");

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "casefile-test-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(scratch, "folder-"));

/** Nothing of the machine's own git settings, cache or agent session reaches a test. */
export const ENV = {
  PATH: process.env.PATH,
  HOME: join(scratch, "home"),
  XDG_CACHE_HOME: join(scratch, "cache"),
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Example",
  GIT_AUTHOR_EMAIL: "example@example.com",
  GIT_COMMITTER_NAME: "Example",
  GIT_COMMITTER_EMAIL: "example@example.com",
};

export const commandPath = (name) =>
  join(process.env.CASEFILE_DIST ?? join(PROJECT, "dist"), name === "index" ? "index.js" : `${name}.cjs`);

/** Every file below a folder, by its relative path. */
export function snapshot(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => relative(folder, join(entry.parentPath, entry.name))).sort();
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), "latin1")]));
}

export class Repo {
  constructor(
    readonly root = newFolder(),
    readonly env = {},
  ) {}

  /** The same repository, with more environment variables. */
  with(env) {
    return new Repo(this.root, { ...this.env, ...env });
  }

  /** The same files and history in a new folder, with the signing key if it has one. */
  copy() {
    const copy = Object.assign(new Repo(), { key: this.key });
    cpSync(this.root, copy.root, { recursive: true });
    return copy;
  }

  path(...parts) {
    return join(this.root, ...parts);
  }

  read(path) {
    return readFileSync(this.path(path), "utf8");
  }

  has(path) {
    return existsSync(this.path(path));
  }

  /** A value of null removes the file. */
  write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(path)), { recursive: true });
      if (content === null) rmSync(this.path(path), { recursive: true });
      else writeFileSync(this.path(path), content);
    }
    return this;
  }

  edit(path, from, to) {
    const [before, after] = [this.read(path), this.read(path).replace(from, to)];
    if (before === after) throw new Error(`${path} does not hold ${from}`);
    return this.write({ [path]: after });
  }

  run(program, args) {
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd: this.root,
      env: { ...ENV, ...this.env },
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    return { status, stdout, stderr, output: stdout + stderr, json: () => JSON.parse(stdout) };
  }

  docs(...args) {
    return this.run(process.execPath, [commandPath("docs"), ...args]);
  }

  ai(...args) {
    return this.run(process.execPath, [commandPath("ai"), ...args]);
  }

  git(...args) {
    const { status, stdout, stderr } = this.run("git", args);
    if (status !== 0) throw new Error(`git ${args.join(" ")}: ${stdout}${stderr}`);
    return stdout.trim();
  }

  commit(message = "Change") {
    if (!this.has(".git")) this.git("init", "-q", "-b", "main");
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
    return this;
  }

  /** The findings of `docs lint`. */
  lint(...args) {
    return this.docs("lint", "--json", ...args).json().diagnostics;
  }
}

/** A folder with these files and no git. */
export const repoWith = (files) => new Repo().write(files);

export function exampleRepo() {
  const repo = new Repo();
  cpSync(EXAMPLE, repo.root, { recursive: true, filter: (path) => !/\.ai[\\/](?:_site|_reports|\.local)/.test(path) });
  return repo.commit("Add the example");
}
