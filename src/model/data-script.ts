// The format of the site's data files: a script that hands one JSON value to the page.

export const DATA_CALLBACK = "casefileData";

/** What stands before the value's JSON, and after it. */
export const aroundData = (path: string): [string, string] => [`${DATA_CALLBACK}(${JSON.stringify(path)},`, ");\n"];

export const dataScript = (path: string, value: unknown): string => aroundData(path).join(JSON.stringify(value));

/** The value in such a script. */
export function readDataScript<Value>(script: string): Value {
  const callArguments = script.slice(`${DATA_CALLBACK}(`.length, script.lastIndexOf(")"));
  const [_path, value] = JSON.parse(`[${callArguments}]`);
  return value;
}
