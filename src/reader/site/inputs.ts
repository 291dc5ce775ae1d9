// What a site is drawn from: the whole repository, or its public part.
import type { Project } from "../../project/project.js";
import type { SiteInputs } from "../../render/site/site.js";
import { type Loaded, type LoadOptions, load } from "../load.js";
import type { PublicNotes } from "../public/documents.js";

export async function loadSite(
  project: Project,
  isPublic: boolean,
  options: Omit<LoadOptions, "draw" | "code">,
): Promise<{ loaded: Loaded; inputs: SiteInputs; notes?: PublicNotes }> {
  // A public site has indexes of its own.
  const onParsed = isPublic ? undefined : options.onParsed;
  const loaded = await load(project, { ...options, onParsed, draw: true, code: !isPublic });
  if (!isPublic) return { loaded, inputs: loaded };
  const { publicOnly } = await import("../public/documents.js");
  return { loaded, ...(await publicOnly(loaded)) };
}
