// The projects behind the real regressions and the ordinary changes, each in the part that it was dealt once.
import projects from "./projects.json" with { type: "json" };

export type Project = (typeof projects)[number];

export const PROJECTS: Project[] = projects;

export function projectNamed(repo: string): Project | undefined {
  return PROJECTS.find((project) => project.repo === repo);
}

export function isInPart(repo: string, sealed: boolean): boolean {
  return projectNamed(repo)?.part === (sealed ? "sealed" : "study");
}
