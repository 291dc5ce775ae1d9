// What `.gitattributes` has git do to a file as it stores it.
import { type GitResult, MOST_PATH_ARGUMENTS, runGit, runGitSync, splitOutput } from "./git.js";

/** Each of these makes a commit hold other bytes than the work tree does. */
const REWRITING_ATTRIBUTES = ["filter", "ident", "working-tree-encoding"];

const ASK = ["check-attr", "-z", ...REWRITING_ATTRIBUTES] as const;
const CHANGES_NOTHING = /=(?:unspecified|unset|)$|^working-tree-encoding=utf-?8$/i;

const asInput = (paths: readonly string[]) => ({ input: paths.map((path) => `${path}\0`).join("") });

/** Git answers with a path, an attribute and its value, for each path and attribute. Outside a repository it is silent. */
function readAnswer({ stdout }: GitResult): Map<string, string> {
  const words = splitOutput(stdout);
  const found = new Map<string, string>();
  for (let at = 0; at < words.length; at += 3) {
    const [path = "", name, value] = words.slice(at, at + 3);
    const attribute = `${name}=${value}`;
    if (!CHANGES_NOTHING.test(attribute) && !found.has(path)) found.set(path, attribute.replace(/=set$/, ""));
  }
  return found;
}

/** The files that git would rewrite, each with the attribute that says so, such as `filter=lfs`. They need not exist. */
export async function findRewritten(folder: string, paths: readonly string[]): Promise<Map<string, string>> {
  return paths.length > 0 ? readAnswer(await runGit(folder, [...ASK, "--stdin"], asInput(paths))) : new Map();
}

/** Those of the paths that Git LFS stores. */
export function storedInLfs<Path extends string>(folder: string, paths: readonly Path[]): Path[] {
  const stored: Path[] = [];
  for (let at = 0; at < paths.length; at += MOST_PATH_ARGUMENTS) {
    const some = paths.slice(at, at + MOST_PATH_ARGUMENTS);
    const rewritten = readAnswer(runGitSync(folder, [...ASK, "--", ...some]));
    stored.push(...some.filter((path) => rewritten.get(path) === "filter=lfs"));
  }
  return stored;
}
