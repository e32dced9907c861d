import type { Command } from "commander";
import { FORMATS, format } from "../render/formats.ts";
import { addChangeCommand } from "./change-command.ts";

export function addDiffCommand(program: Command): void {
  addChangeCommand(program, {
    name: "diff",
    description: "Print a change with the code needed to understand it, within a token budget.",
    formats: FORMATS,
    takesTestReports: true,
    examples: [
      "diffhalo diff",
      "diffhalo diff main...feature --budget 8k",
      "diffhalo diff HEAD~1..HEAD --repo ../service -o context.json",
      "diffhalo diff --ignore 'docs/**' --ignore '**/*.snap'",
    ],
    produce: async (engine, request, name) => format(await engine.diffContext(request), name),
  });
}
