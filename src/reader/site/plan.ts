// Gives the site what a pure layer cannot find itself: the theme's files, and each task's stage, as the gate reads it from the records.
import { recordedStage } from "../../gate/recorded-stage.js";
import { phaseOf } from "../../model/log.js";
import { lazy } from "../../model/plain-data.js";
import type { Site } from "../../render/site/page.js";
import { listSiteFiles, type SiteInputs, type SitePlan } from "../../render/site/site.js";
import { readPackageFile } from "../../repo/package-files.js";

/** With `earlier`, only the text of some documents differs from that site's. */
export function planSite(inputs: SiteInputs, earlier?: Site): SitePlan {
  const { tasks, config, evidenceFiles } = inputs.model;
  const phases = lazy(() => new Map(tasks.map((task) => [task.id, phaseOf(task)])));
  const surroundings = { policy: config.policy, phaseOfId: (id: string) => phases().get(id), evidenceFiles };
  return listSiteFiles(
    inputs,
    {
      readTheme: (name) => readPackageFile(`dist/theme/${name}`),
      stageOf: (task) => recordedStage(task, surroundings),
    },
    earlier,
  );
}
