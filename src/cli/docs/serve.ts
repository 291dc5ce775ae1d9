import { Failure } from "../../model/failure.js";
import { openProject } from "../../project/project.js";
import { serve } from "../../reader/serve/serve.js";
import type { Invocation, Outcome } from "../command.js";
import { openUrl } from "../open-url.js";
import { complain, paint, progress, say } from "../terminal.js";
import { contentsPhrase, findingsPhrase, modelCounts } from "./summary.js";

export default async function run({
  directory,
  options,
}: Invocation<{ port?: string; open?: boolean; cache: boolean }>): Promise<Outcome> {
  const port = Number(options.port ?? 0);
  if (!Number.isInteger(port) || port < 0 || port > 65535)
    throw new Failure("usage", `"${options.port}" is not a port.`, "Give a number up to 65535.");
  const { url, site } = await serve(openProject(directory), {
    port,
    cache: options.cache,
    progress,
    onRebuild: ({ failure, model }) =>
      complain(failure ? `Not rebuilt. ${failure.replace(/\n\s*/g, " ")}` : `Rebuilt: ${findingsPhrase(model)}.`),
    warn: (error) => complain(`Some changes may go unseen: ${error.message}`),
  });
  if (options.open) openUrl(url);
  return {
    data: { url, ...modelCounts(site.model) },
    print: () => say(`Serving ${contentsPhrase(site.model)} (${findingsPhrase(site.model)}) at `, paint("bold", url)),
  };
}
