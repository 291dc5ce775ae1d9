// GitHub's emoji by name. Importing the package through this file keeps its other tables out of the bundle.
export { nameToEmoji } from "gemoji";
