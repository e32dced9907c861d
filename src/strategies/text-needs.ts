import type { CodeGraph } from "../graph/code-graph.ts";
import type { EditSet } from "../graph/edit-set.ts";
import type { Project } from "../graph/project.ts";
import type { Printer } from "../render/printer.ts";
import type { FailingTest } from "../signals/test-report.ts";
import type { WeightedOffer } from "./related-needs.ts";

export interface TextQuestion {
  project: Project;
  edits: EditSet;
  graph: CodeGraph;
  printer: Printer;
  failingTests: FailingTest[];
}

export function linkTexts(_question: TextQuestion): WeightedOffer[] {
  return [];
}
