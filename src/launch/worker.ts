// A worker thread. It has the command's arguments, and so finds the command's compiled code.
import { typedCommand } from "./command.js";
import { loadProgram } from "./load.js";

const { program } = loadProgram(`docs-${typedCommand()}`);
program.worker().then(({ work }) => work());
