// The hints that a reviewer would wave away at a glance, however likely the model finds their lines.

import { classify } from "../files/classify.ts";
import type { Hint, HintKind } from "../hints/hint.ts";
import { wholeWord } from "../text/words.ts";
import type { Place } from "../workspace/source-file.ts";

/** A caller is affected by one of these, and not by any edit to the body. */
const EFFECTS = /^(isAdded|isRemoved|isReshaped|hasNew)/;

const RULES: Partial<Record<HintKind, (hint: Hint, at: Place) => boolean>> = {
  twin({ from, path, measures: { alike = 0, context = 0, old = 0, done = 0, lostWeight = 0, removed = 0 } }, at) {
    // Where the edit only adds, the lines round it are all that there is to compare.
    const readsOtherwise = lostWeight > 0 ? old < 0.3 && alike < 0.8 : Math.max(alike, context) < 0.7;
    const hasTheEditAlready = done > 0.7;
    const declaresWhatWasCalled = removed > 0 && declaresFunction(at) && !declaresFunction(from);
    const isOtherFormat = classify(path).format !== classify(from.file.path).format;
    return readsOtherwise || hasTheEditAlready || declaresWhatWasCalled || isOtherFormat;
  },
  leftover(
    { names: [name = ""] = [], measures: { isGone, isString, isSwapped, isFromTest, added = 0 } },
    { file, line },
  ) {
    const isPlainWord = /^[a-z]+$/.test(name) && !isGone && !isString;
    // The change only moves it, or a test stops using it.
    const isStillInUse = !isSwapped && (added > 0 || (Boolean(isFromTest) && !isString));
    const isPartOfAnother = !new RegExp(`(?<!\\w-)${wholeWord(name)}(?!-\\w)`).test(file.line(line));
    return isPlainWord || isStillInUse || isPartOfAnother;
  },
  sibling: ({ measures: { listed = 0 } }) => listed < 2,
  caller: ({ concern, measures }) =>
    !concern?.because && !Object.entries(measures).some(([name, value]) => EFFECTS.test(name) && value > 0),
};

export function isIdle(hint: Hint, at: Place): boolean {
  return RULES[hint.kind]?.(hint, at) ?? false;
}

function declaresFunction({ file, line }: Place): boolean {
  const symbol = file.symbolAt(line);
  return symbol?.kind === "function" && symbol.line === line;
}
