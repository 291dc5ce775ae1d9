// Preloaded into a command, to kill it after its nth rename. Every write to the plane ends in one.
const fs = require("node:fs");

const { renameSync } = fs;
let left = Number(process.env.KILL_AFTER);
fs.renameSync = (from, to) => {
  renameSync(from, to);
  if (--left === 0) process.kill(process.pid, "SIGKILL");
};
require("node:module").syncBuiltinESMExports();
