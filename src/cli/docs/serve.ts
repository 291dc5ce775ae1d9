// `docs serve`.
import { Failure } from "../../model/failure.js";
import { openProject } from "../../project/project.js";
import { serve } from "../../reader/serve/serve.js";
import type { Outcome } from "../command.js";
import { openUrl } from "../open-url.js";
import { complain, paint, progress, say } from "../terminal.js";
import type { Call } from "./commands.js";
import { contentsPhrase, findingsPhrase, modelCounts } from "./summary.js";

const ANY_FREE_PORT = 0;
const HIGHEST_PORT = 65535;

export async function runServe({ directory, options }: Call<"serve">): Promise<Outcome> {
  const port = Number(options.port ?? ANY_FREE_PORT);
  if (!Number.isInteger(port) || port < 0 || port > HIGHEST_PORT)
    throw new Failure("usage", `"${options.port}" is not a port.`, `Give a number up to ${HIGHEST_PORT}.`);
  const { url, site } = await serve(openProject(directory), {
    port,
    cache: options.cache,
    progress,
    onRebuild({ failure, model }) {
      if (failure) complain("Not rebuilt. ", failure.replace(/\n\s*/g, " "));
      else complain(`Rebuilt: ${findingsPhrase(model)}.`);
    },
    warn: (error) => complain(`Some changes may go unseen: ${error.message}`),
  });
  if (options.open) openUrl(url);
  return {
    data: { url, ...modelCounts(site.model) },
    print: () => say(`Serving ${contentsPhrase(site.model)} (${findingsPhrase(site.model)}) at `, paint("bold", url)),
  };
}
