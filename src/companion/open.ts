// A repository that has a plane.
import { Failure } from "../model/failure.js";
import { openProject, type Project } from "../project/project.js";

export interface Plane extends Project {
  /** The target, if the user named one. */
  readonly base?: string;
}

export function openPlane(directory: string, base?: string): Plane {
  const project = openProject(directory);
  if (!project.hasPlane)
    throw new Failure("usage", "There is no plane (.ai/) here or in any folder above.", "Run `ai init`.");
  return { ...project, base };
}
