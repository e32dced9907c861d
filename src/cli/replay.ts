// `diffhalo replay`: shows what would have been said on a branch's last merged changes, before anything is installed.

import type { Command } from "commander";
import { DiffhaloError } from "../errors.ts";
import { logLine } from "../visible.ts";
import { addChangeCommand } from "./change-command.ts";
import { endProgress, showProgress } from "./progress.ts";

const DEFAULT_CHANGES = 20;
const MOST_CHANGES = 1000;

const NOTES = `
Each change has the config of its base, unless you give --config. Where \`fail-on\`
is unset, every kind of finding counts as stopping a change. Labels, drafts and
\`/context dismiss\` are not in git, and play no part.

Nothing is fetched, so a shallow or partial clone gives only the changes that it
has. One that cannot be analysed is named, and left out of the counts. The exit
code is 0, or 2 if none could be analysed.`;

export function addReplayCommand(program: Command): void {
  addChangeCommand(program, {
    name: "replay",
    description: "Print what diffhalo would have said on the last merged changes. It needs no token and no network.",
    formats: ["text", "html", "markdown", "json"],
    operand: ["[rev]", "The branch or commit at which the changes end. Unset: HEAD."],
    examples: [
      "diffhalo replay",
      "diffhalo replay --repo ../service -o report.html",
      "diffhalo replay origin/main --last 50 --fail-on stale-caller",
    ],
    addFlags: (command) =>
      command.option("--last <n>", "How many changes.", parseLast, DEFAULT_CHANGES).addHelpText("after", NOTES),
    async produce(_, { range: rev, onStage, ...request }, format, flags: { last: number; output?: string }) {
      const { replay } = await import("../replay/replay.ts");
      const { formatReplay } = await import("../replay/formats.ts");
      const { verdictLines } = await import("../replay/wording.ts");
      onStage?.("replay");
      const result = await replay({
        ...request,
        rev,
        last: flags.last,
        // Short, since a terminal cannot erase a line that wraps.
        onChange: (number, total, { head }) => showProgress(`Checking ${number} of ${total}: ${head.slice(0, 7)}`),
      }).finally(endProgress);
      return {
        text: await formatReplay(result, format),
        async afterwards() {
          if (flags.output !== undefined && flags.output !== "-")
            for (const line of [...verdictLines(result), ...result.notes, `Wrote ${flags.output}.`])
              process.stderr.write(`${logLine(line)}\n`);
          if (result.changes.length === 0)
            throw new DiffhaloError("nothing-to-compare", "no change could be analysed", {
              remedy: "The report says why.",
            });
        },
      };
    },
  });
}

function parseLast(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_CHANGES) return Number(text);
  throw new DiffhaloError("usage", `--last must be a whole number from 1 to ${MOST_CHANGES}`);
}
