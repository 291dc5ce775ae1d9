// `ai new`.
import { createDocument } from "../../../companion/documents/create.js";
import { openProject } from "../../../project/project.js";
import type { Outcome } from "../../command.js";
import { paint, say } from "../../terminal.js";
import { typedPath } from "../typed-path.js";
import type { Call } from "./commands.js";

export async function runNew({ directory, args: [type, titleWords], options }: Call<"new">): Promise<Outcome> {
  const { id, dir, product } = options;
  const project = openProject(directory);
  const folder = dir === undefined ? undefined : typedPath(project.folder, directory, dir);
  const made = await createDocument(project, { type, title: titleWords.join(" "), id, folder, product });
  return { data: made, print: () => say("Wrote ", paint("bold", made.path), ` with the id ${made.id}.`) };
}
