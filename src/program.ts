// The root of the bundle. Each part is compiled and evaluated only when it is asked for.

export const docs = () => import("./cli/docs.js");
export const ai = () => import("./cli/ai.js");
export const worker = () => import("./reader/units/workers.js");
export const library = () => import("./index.js");
