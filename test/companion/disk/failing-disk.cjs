// Preloaded into a command. From its nth write on, the disk fails with FAIL_WITH, or the command is killed.
// With VANISH, that file is removed just before it is read.
const fs = require("node:fs");

const { FAIL_WITH: code, FAIL_FROM, VANISH } = process.env;
const { writeFileSync, readFileSync } = fs;
let left = Number(FAIL_FROM);
fs.writeFileSync = (path, content, options) => {
  if (!code || !String(path).startsWith(process.cwd()) || --left > 0) return writeFileSync(path, content, options);
  if (code !== "EROFS") writeFileSync(path, content.slice(0, content.length / 2), options);
  if (code === "KILL") process.kill(process.pid, "SIGKILL");
  throw Object.assign(new Error(`${code}: cannot write ${path}`), { code, syscall: "write" });
};
fs.readFileSync = (path, options) => {
  if (VANISH && String(path).endsWith(VANISH)) fs.rmSync(path, { force: true });
  return readFileSync(path, options);
};
require("node:module").syncBuiltinESMExports();
