// Holds each template to the type of its view, by handing the code in its tags to tsc.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Eta } from "eta/core";
import { TAKE_HELPERS } from "./compile-templates.js";

const PROJECT = join(import.meta.dirname, "..");
const TSC = join(PROJECT, "node_modules/typescript/bin/tsc");
const inProject = (path: string): string => JSON.stringify(join(PROJECT, path));

/** With `debug`, eta gives each tag its line. */
const eta = new Eta({ debug: true });

/** What the function of a template is given. `<%~ %>` escapes nothing, so it takes only `Html`. */
const DECLARATIONS = `
declare const options: { helpers: typeof import(${inProject("src/render/templates.js")}).HELPERS };
declare function writeText(value: string | number | undefined): void;
declare function writeHtml<Value extends string>(value: "isHtml" extends keyof Value ? Value : "declared as Html"): void;
type Views = import(${inProject("src/render/views/table.js")}).Views;
`;

const TSCONFIG = {
  extends: join(PROJECT, "tsconfig.json"),
  compilerOptions: { typeRoots: [join(PROJECT, "node_modules/@types")] },
  include: ["."],
};

function statementOf({ t: kind, val: code }: { t: string; val: string }): string {
  if (kind === "i") return `writeText(${code});`;
  if (kind === "r") return `writeHtml(${code});`;
  return `${code};`;
}

/** A TypeScript function in which the code of each tag is on the line that it has in the template. */
function asTypeScript(name: string, template: string): string {
  let code = `export function render(it: Views[${JSON.stringify(name)}]) { ${TAKE_HELPERS}`;
  for (const piece of eta.parse(template)) {
    if (typeof piece === "string") continue;
    const linesToGo = (piece.lineNo ?? 0) - code.split("\n").length;
    code += "\n".repeat(linesToGo) + statementOf(piece);
  }
  return `${code}}\n`;
}

/** What tsc says of these templates, such as `templates/site/document.eta:42: Property 'prevous' does not exist…`. */
export function typeErrorsIn(templates: ReadonlyMap<string, string>): string[] {
  const folder = mkdtempSync(join(tmpdir(), "casefile-templates-"));
  function write(path: string, content: string): void {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  try {
    write("tsconfig.json", JSON.stringify(TSCONFIG));
    write("globals.d.ts", DECLARATIONS);
    for (const [name, template] of templates) write(`templates/${name}.eta.mts`, asTypeScript(name, template));
    const tsc = spawnSync(process.execPath, [TSC, "--pretty", "false"], { cwd: folder, encoding: "utf8" });
    if (tsc.status === 0) return [];
    if (!tsc.stdout) throw new Error(`tsc did not run: ${tsc.error?.message ?? tsc.stderr}`);
    // An error's further lines are indented.
    const errors = tsc.stdout.trim().split(/\r?\n(?! )/);
    return errors.map((error) => error.replace(/\.mts\((\d+),\d+\): error TS\d+:/, ":$1:"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
