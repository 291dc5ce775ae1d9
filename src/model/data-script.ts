// The format of the site's data files: a script that hands one JSON value to the page.

export const DATA_CALLBACK = "casefileData";

export function dataScript(path: string, value: unknown): string {
  return `${DATA_CALLBACK}(${JSON.stringify(path)},${JSON.stringify(value)});\n`;
}

/** The value in such a script. */
export function readDataScript<Value>(script: string): Value {
  const callArguments = script.slice(`${DATA_CALLBACK}(`.length, script.lastIndexOf(")"));
  const [_path, value] = JSON.parse(`[${callArguments}]`);
  return value;
}
