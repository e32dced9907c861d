// `diffhalo fix`: applies the leads' patches to the working tree.

import type { Command } from "commander";
import { DiffhaloError } from "../errors.ts";
import { openRepository } from "../repo/repository.ts";
import { uncheckedWarnings } from "../report/failures.ts";
import { plural } from "../text/wording.ts";
import { visibleLines } from "../visible.ts";
import { addChangeCommand } from "./change-command.ts";

const STOPS = ["SIGINT", "SIGTERM", "SIGHUP"];

export function addFixCommand(program: Command): void {
  addChangeCommand(program, {
    name: "fix",
    description: "Apply the leads' patches to the working tree.",
    formats: ["lines"],
    examples: ["diffhalo fix --dry-run", "diffhalo fix", "diffhalo fix 'HEAD^!' --id 3f9a1c0b72de"],
    addFlags: (command) =>
      command
        .option("--id <ids>", "Only these leads. Repeat it, or separate them with commas.", addIds)
        .option("--dry-run", "Print the patches with their ids, and change nothing."),
    async produce(engine, request, _, { id, dryRun = false, output }: Flags) {
      const { git, workTree } = await openRepository(request.repo);
      if (!workTree)
        throw new DiffhaloError("no-working-tree", `${git.dir} has no working tree`, { remedy: "Run in a checkout." });
      const { checked, report } = await engine.diffCheck(request);
      const { planFixes } = await import("../fix/plan.ts");
      const { refusals, takenText } = await import("../fix/report.ts");
      const { writeAll } = await import("../fix/write.ts");
      const plan = planFixes(checked, id);
      const { taken, refused, rewrites } = plan;
      const { warnings, unchecked } = report.result;
      const text = takenText(plan, checked, dryRun);
      return {
        warnings: [...warnings, ...uncheckedWarnings(unchecked), ...refusals(plan)],
        // A pipe or a file gets the very bytes, for `git apply`.
        text: process.stdout.isTTY && !output ? visibleLines(text.replaceAll("\r\n", "\n")) : text,
        async afterwards() {
          if (!dryRun) withoutStopping(() => writeAll(rewrites));
          const done = `${dryRun ? "Would fix" : "Fixed"} ${plural(taken.length, "lead")} in ${plural(rewrites.length, "file")}.`;
          process.stderr.write(`${taken.length + refused.length > 0 ? done : "No lead has a patch."}\n`);
          if (refused.length > 0)
            throw new DiffhaloError("patches-left", `${plural(refused.length, "lead")} could not be fixed`);
        },
      };
    },
  });
}

interface Flags {
  id?: string[];
  dryRun?: boolean;
  output?: string;
}

function addIds(list: string, earlier: string[] = []): string[] {
  return [...earlier, ...list.split(",").map((id) => id.trim())];
}

/** A signal with a listener waits for synchronous work, so Ctrl-C cannot come between two files of one patch. */
function withoutStopping(work: () => void): void {
  const wait = () => {};
  for (const signal of STOPS) process.on(signal, wait);
  try {
    work();
  } finally {
    for (const signal of STOPS) process.off(signal, wait);
  }
}
