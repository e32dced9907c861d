// A glimpse of each file that goes with the change by its name, its words and its history. Most often that is its test.

import type { Change } from "../change/change.ts";
import { mayBreakOthers } from "../change/trivia.ts";
import { bestFirst } from "../collections.ts";
import { classify, type FileKind } from "../files/classify.ts";
import type { FileFeatures } from "../rank/file-features.ts";
import { scoreOf } from "../rank/fusion.ts";
import type { Passages } from "../rank/passages.ts";
import type { Ranking } from "../rank/ranking.ts";
import { linesFrom } from "../text/lines.ts";
import { namesIn } from "../text/words.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { evidenceOfFile } from "./evidence.ts";
import type { Relation } from "./relation.ts";
import { DISCOUNTS } from "./weights.ts";

const FILES_OF_A_KIND = 4;
/** The log of the odds that a file goes with a change, and what each sign adds to it. */
const LOG_ODDS = -7;
const SIGNS = { namesake: 3, coChange: 3.2, fileWords: 3.8, recency: 1.8, stemWords: 1.2 };

const chanceOf = (features: FileFeatures) => 1 / (1 + Math.exp(-LOG_ODDS - scoreOf(features, SIGNS)));

export function companionFiles(
  { files, passages }: Ranking,
  { edits, focus }: Change,
  workspace: Workspace,
): Relation[] {
  const countEdited = (kind: FileKind) =>
    edits.files.filter(({ change }) => classify(change.path).kind === kind).length;
  if (!edits.files.some((file) => file.head?.language && mayBreakOthers(file))) return [];
  const code = files.reached.filter((path) => classify(path).format === "code" && !edits.fileAt(path));
  const ranked = bestFirst(code, (path) => chanceOf(files.of(path)));
  return (["test", "source"] as const).flatMap((kind) => {
    const likeliest = ranked
      .filter((path) => classify(path).kind === kind)
      .slice(0, FILES_OF_A_KIND)
      .filter((path) => workspace.isWorthShowing(path));
    // An author who has been through several such files has probably found the right ones.
    const share = DISCOUNTS.eachEditedOfItsKind ** Math.max(0, countEdited(kind) - Number(kind === "source"));
    return workspace.meter.spend("companionFiles", () =>
      likeliest.flatMap((path): Relation | [] => {
        const [file, features] = [workspace.openRegardless(path), files.of(path)];
        const line = file && likeliestLine(file, passages);
        if (!file || !line) return [];
        const relevance = chanceOf(features) * share * focus.factor({ file, line });
        return { kind: "companion", to: { file, line }, evidence: evidenceOfFile(features), confidence: 1, relevance };
      }),
    );
  });
}

/** The one with most of the change's words, or else the first definition. */
function likeliestLine(file: SourceFile, passages: Passages): number | undefined {
  const passage = passages.best([file], 1)[0]?.passage;
  if (!passage) return file.symbols.find(({ standalone }) => standalone)?.line;
  return bestFirst(linesFrom(...passage.range), (line) => passages.bm25.match(namesIn(file.codeOn(line))).score)[0];
}
