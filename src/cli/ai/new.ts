import { createDocument } from "../../companion/documents/create.js";
import { openProject } from "../../project/project.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";
import { typedPath } from "./typed-path.js";

export default async function run({
  directory,
  args: [type = "", ...words],
  options: { id, dir, product },
}: Invocation<{ id?: string; dir?: string; product?: boolean }>): Promise<Outcome> {
  const project = openProject(directory);
  const folder = dir === undefined ? undefined : typedPath(project.folder, directory, dir);
  const made = await createDocument(project, { type, title: words.join(" "), id, folder, product });
  return { data: made, print: () => say("Wrote ", paint("bold", made.path), ` with the id ${made.id}.`) };
}
