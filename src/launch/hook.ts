// The root of the hook's own bundle.
import { run } from "../companion/hook/before.js";

run();
