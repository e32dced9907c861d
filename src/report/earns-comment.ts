// Whether a change earns a comment on its pull request. It needs nothing of the halo.

import { isTestPath } from "../files/classify.ts";
import type { CheckedChange } from "../leads/checked-change.ts";
import { Printer } from "./printer.ts";
import type { ResultSymbol } from "./result.ts";
import { reportSymbols } from "./symbols.ts";

/** These leave the way a definition is used as it was. */
const INWARD = ["body-changed", "comments-only", "added"];

/** By its `comment-on` option. */
export function earnsComment({ options, leads, unchecked, change, workspace, masker }: CheckedChange): boolean {
  if (leads.open.length > 0) return true;
  if (options["comment-on"] === "leads") return false;
  return unchecked.length > 0 || reportSymbols(change, workspace, [], new Printer(masker)).some(reachesOthers);
}

/** Whether it is an older definition whose change can reach other code. */
function reachesOthers({ status, kind, path, effects, callers, updated, tests }: ResultSymbol): boolean {
  const isEdited = status !== "added" && effects.some((effect) => effect !== "comments-only");
  const isOutward = effects.some((effect) => !INWARD.includes(effect));
  const users = callers.total + (isOutward ? updated.callers + tests.total : 0);
  return isEdited && kind !== "test" && !isTestPath(path) && users > 0;
}
