/** Ends the version of a submodule whose files differ from its commit, as it does in `git diff`. */
export const EDITED_SUBMODULE = "-dirty";
