// The projects behind the real regressions and the ordinary changes, each in the part that it was dealt once.
import projects from "./projects.json" with { type: "json" };

export type Project = (typeof projects)[number];

export const PROJECTS: Project[] = projects;

export function partOf(repo: string): string | undefined {
  return PROJECTS.find((project) => project.repo === repo)?.part;
}
