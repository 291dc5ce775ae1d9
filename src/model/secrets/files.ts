// What a file's name says about the secrets in it.
import { baseName } from "../paths.js";
import type { Syntax } from "./assignments.js";

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|rb|php|go|rs|java|kts?|scala|groovy|swift|dart|cs|fs|c|h|cc|cpp|hpp|mm?|lua|exs?|erl|hs|ml|pl|pm|r|zig|tf|hcl|proto|graphql)$/i;
const SETTINGS = /\.(?:ya?ml|properties|ini|cfg|cnf|conf|npmrc|pypirc)$|^credentials$/i;

/** `.env`, `.env.local`, `.env-prod`, `prod.env`. */
const VARIABLES_FILE = /^\.env(?:[._-].*)?$|\.env$/i;
const SAMPLE = /(?:^|[._-])(?:example|sample|template|dist)(?:[._-]|$)/i;
const KEY_FILE =
  /^(?:[._]netrc|\.pgpass|\.htpasswd|\.git-credentials|id_(?:rsa|dsa|ecdsa|ed25519))$|\.(?:key|p12|pfx|keystore)$/i;

/** A line that sets a variable. A line of Base64 may end in `=` too, so a name without `_` needs a value. */
const VARIABLE_NAME =
  /^[ \t]*(?:# ?)?(?:export )?(?:[A-Z][A-Z\d]*_[A-Z\d_]*[ \t]*=|[A-Za-z_][\w.-]*[ \t]*=(?!=|["']?\s*$))/;

export function syntaxOf(path: string): Syntax {
  if (CODE.test(path)) return "code";
  return SETTINGS.test(baseName(path)) ? "settings" : "text";
}

function isVariablesFile(path: string): boolean {
  const name = baseName(path);
  return VARIABLES_FILE.test(name) && !SAMPLE.test(name) && !CODE.test(name);
}

/** Whether a file is secret from end to end. */
export const isSecretFile = (path: string): boolean => isVariablesFile(path) || KEY_FILE.test(baseName(path));

/** The start of a secret file's line that may be shown: `NAME=`, or nothing. */
export function shownStart(path: string, line: string): string {
  if (!isVariablesFile(path)) return "";
  return VARIABLE_NAME.exec(line)?.[0] ?? "";
}
