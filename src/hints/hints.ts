// Gathers every kind of hint, and opens the files that the strongest point into.

import type { Change } from "../change/change.ts";
import { bestFirst, groupBy, interleave } from "../collections.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { callerHints } from "./callers.ts";
import { gapsOf } from "./gaps.ts";
import { HeadText } from "./head-text.ts";
import type { Hint } from "./hint.ts";
import { leftoverHints } from "./leftovers.ts";
import { reachedHints } from "./reached.ts";
import { siblingHints } from "./siblings.ts";
import { twinHints } from "./twins.ts";

const MOST_OF_A_KIND = 40;
const MOST_REACHED = 80;

export interface Hints {
  byFile: Map<SourceFile, Hint[]>;
  undefinedNames: string[];
  /** Of the definitions that the change adds, and that only tests use. */
  unusedNames: string[];
}

export function hintsOf(change: Change, workspace: Workspace): Hints {
  const { edits } = change;
  const text = new HeadText(workspace);
  const gaps = workspace.meter.withoutOpening(() => gapsOf(change, workspace));
  const strongest = (hints: Hint[], most = MOST_OF_A_KIND) =>
    bestFirst(hints, ({ strength }) => strength).slice(0, most);
  const hints = workspace.meter.spend("hints", () =>
    interleave([
      strongest(twinHints(edits, text, change.masker)),
      strongest(leftoverHints(change, text)),
      strongest(siblingHints(edits, text, workspace)),
      strongest(callerHints(change)),
      strongest(gaps.hints),
      strongest(reachedHints(change, workspace, text), MOST_REACHED),
    ]),
  );
  // Past the allowance a file is opened as plain text, which is enough to show a line of it.
  const fileOf = ({ path }: Hint) => workspace.openRegardless(path) as SourceFile;
  const quotesNoSecret = (hint: Hint) =>
    [hint.from, { file: fileOf(hint), line: hint.line }].every(
      (place) => !hint.names?.some((name) => change.masker.hides(place, name)),
    );
  const byFile = workspace.meter.spend("hintedFiles", () => groupBy(hints.filter(quotesNoSecret), fileOf));
  const unused = change.links.users.filter(
    ({ symbol, links }) =>
      edits.symbols.get(symbol)?.status === "added" &&
      !symbol.file.isTestAt(symbol.line) &&
      links.every(({ file, line }) => file.isTestAt(line)),
  );
  return { byFile, undefinedNames: gaps.undefinedNames, unusedNames: unused.map(({ symbol }) => symbol.name) };
}
