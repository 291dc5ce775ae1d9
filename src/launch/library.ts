// The package's entry. Its types are those of src/index.ts.
import { loadProgram } from "./load.js";

const { program, keepCache } = loadProgram("library");
keepCache();

export const { buildSite, Failure, lint, loadRepository, renderReport } = await program.library();
