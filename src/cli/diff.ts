// `diffhalo diff`: prints a local change with its context, and can also split it into packs or have it reviewed.

import type { Command } from "commander";
import { DiffhaloError } from "../errors.ts";
import { FORMATS, type Format, format } from "../render/formats.ts";
import { addChangeCommand } from "./change-command.ts";
import { failOnFindings, packFilesIn, writePacks } from "./output.ts";
import { addReviewFlags, type ReviewFlags, reportReview, reviewLocally, settingsFor } from "./review.ts";

const DEFAULT_MAX_PACKS = 20;
const MOST_PACKS = 100;

interface DiffFlags extends ReviewFlags {
  split?: string;
  maxPacks?: number;
}

export function addDiffCommand(program: Command): void {
  addChangeCommand<Format | "comment", DiffFlags>(program, {
    name: "diff",
    description: "Print a change with the code needed to understand it, within a token budget.",
    formats: [...FORMATS, "comment"],
    takesTestReports: true,
    examples: [
      "diffhalo diff",
      "diffhalo diff main...feature --budget 8k",
      "diffhalo diff HEAD~1..HEAD --repo ../service -o context.json",
      "diffhalo diff main...feature --format comment",
      "diffhalo diff --ignore 'docs/**' --ignore '**/*.snap'",
      "diffhalo diff main...feature --budget 8k --split ../packs",
    ],
    addFlags(command) {
      addReviewFlags(command);
      const maxPacksHelp = `The most packs. Default: ${DEFAULT_MAX_PACKS}, or the review's cap on requests.`;
      command.option("--split <dir>", "Also write the change there as packs, each within the budget.");
      command.option("--max-packs <n>", maxPacksHelp, parseMaxPacks);
    },
    async produce(engine, request, name, flags) {
      const settings = settingsFor(flags);
      const maxPacks = flags.maxPacks ?? settings?.maxRequests ?? DEFAULT_MAX_PACKS;
      const oldPacks = flags.split ? await packFilesIn(flags.split) : [];
      const outputs = [request.outputs ?? [], flags.reviewOutput ?? [], oldPacks].flat();
      const { whole, analysis, packs: split } = await engine.diffAnswer({ ...request, outputs });
      const packs = split(settings || flags.split ? maxPacks : 1);
      const comment = async () => (await import("../pull/comment.ts")).firstComment(whole.result, analysis);
      return {
        text: await (name === "comment" ? comment() : format(whole, name)),
        warnings: whole.result.warnings,
        async afterwards() {
          if (flags.split) await writePacks(packs, flags.split, name === "comment" ? "markdown" : name);
          if (settings) await reportReview(await reviewLocally({ ...request, outputs }, packs, settings), flags);
          failOnFindings(whole);
        },
      };
    },
  });
}

function parseMaxPacks(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_PACKS) return Number(text);
  throw new DiffhaloError("usage", `--max-packs must be a whole number from 1 to ${MOST_PACKS}`);
}
