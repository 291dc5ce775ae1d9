import { defineConfig } from "vitest/config";
import { SlowFirst } from "./test/support/order.js";

const isShuffled = process.argv.some((word) => word.startsWith("--sequence.shuffle"));

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // One more than CI has cores, since a test often waits: for a lock to lapse, a browser or a file to grow old.
    maxWorkers: 3,
    // A worker keeps its modules from one file to the next, and with them the starting repositories that it has built.
    isolate: false,
    globalSetup: "test/support/before-all-files.ts",
    setupFiles: "test/support/around-each-file.ts",
    sequence: isShuffled ? {} : { sequencer: SlowFirst },
  },
});
