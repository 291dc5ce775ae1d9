// The entries of a contract that are not run, and the ones whose passing shows nothing.

/** `<task_id>` or `<test file>`. In `<in >out`, `<in>out` and `<in 2>&1` the brackets are the shell's redirections. */
const PLACEHOLDER = /<[A-Za-z](?:[\w -]*\w)?(?<! \d)>(?![A-Za-z\d&>])/;
const CALLS_VERIFY = /(?:^|[\s/\\])(?:ai(?:\.cmd)?|ai_cli\.py)\s+verify\b/;
const CALLS_ITSELF = "it calls ai verify";

/** Why a contract's entry is not run, if it is not. */
export function skipReason(command: string): string | undefined {
  // A comment or a here-document may hold any text, so only what comes before one is looked at.
  const [script = ""] = command.split(/<<-?\s*["']?\w/);
  const unquoted = script.replace(/"[^"]*"|'[^']*'/g, '""').replace(/(?:^|\s)#.*/g, "");
  if (PLACEHOLDER.test(unquoted)) return "it has a placeholder";
  return CALLS_VERIFY.test(unquoted) ? CALLS_ITSELF : undefined;
}

/** `true`, `exit 0` and a lone `echo` pass on any code. */
export const cannotFail = (command: string): boolean => /^(?:true|:|exit 0|echo\b[^|&;<>`$\n]*)$/.test(command.trim());

/** Whether skipping this entry would also drop commands that could have been run. */
export function skipsOtherCommands(command: string): boolean {
  const reason = skipReason(command);
  const separator = reason === CALLS_ITSELF ? /\n|&&|;/ : /\n/;
  return reason !== undefined && separator.test(command.trim().replaceAll("\\\n", " "));
}
