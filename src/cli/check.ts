// `diffhalo check`: prints only the places to check, one to a line, for editors, git hooks and agents.

import { resolve } from "node:path";
import type { Command } from "commander";
import { UNCHECKED } from "../config/options.ts";
import { DiffhaloError } from "../errors.ts";
import { renderCodeQuality } from "../render/code-quality.ts";
import { placeLines } from "../render/place-lines.ts";
import { renderSarif } from "../render/sarif.ts";
import type { Staged } from "../repo/comparison.ts";
import { uncheckedWarnings } from "../report/failures.ts";
import { visibleJson } from "../visible.ts";
import { addChangeCommand } from "./change-command.ts";
import { failOnFindings } from "./output.ts";

export function addCheckCommand(program: Command): void {
  addChangeCommand(program, {
    name: "check",
    description: "Print what a change may have forgotten, as `path:line: message`.",
    formats: ["lines", "json", "sarif", "codequality"],
    examples: [
      "diffhalo check",
      "diffhalo check --staged --fail-on stale-caller",
      "diffhalo check main...HEAD -o leads.sarif",
    ],
    addFlags: (command) => command.option("--staged", "Check what a commit would hold: the index, against HEAD."),
    async produce(engine, request, name, flags: { staged?: boolean }) {
      const change = flags.staged ? stagedChange(request.range) : { range: request.range };
      const { report, checked } = await engine.diffCheck({ ...request, ...change });
      const { warnings, unchecked } = report.result;
      // No lines would read as a pass.
      const isVacuous = checked.workspace.changes.length === 0;
      if (isVacuous && change.range === undefined && checked.options["fail-on"].length > 0)
        throw new DiffhaloError("nothing-to-compare", "nothing was checked: this branch has no changes of its own");
      const { base, head } = checked;
      const texts = {
        lines: () => placeLines(report.result),
        json: () => visibleJson({ schemaVersion: 1, base, head, ...report.result }),
        sarif: () => renderSarif(report.result, report.failures),
        codequality: () => renderCodeQuality(report.result, report.failures),
      };
      return {
        warnings: [
          ...warnings,
          ...(isVacuous ? ["Nothing was checked: there are no changes to compare."] : []),
          ...(report.failures.includes(UNCHECKED) ? [] : uncheckedWarnings(unchecked)),
        ],
        text: texts[name](),
        afterwards: async () => failOnFindings(report),
      };
    },
  });
}

/** What a git hook is asked about. `pre-commit run --from-ref` names a range, and then nothing is staged. */
function stagedChange(range?: string): { range: string; staged?: Staged } {
  if (range !== undefined) throw new DiffhaloError("usage", "--staged takes no range");
  const { PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to, GIT_INDEX_FILE: index } = process.env;
  return from && to ? { range: `${from}...${to}` } : { range: "HEAD", staged: { indexFile: index && resolve(index) } };
}
