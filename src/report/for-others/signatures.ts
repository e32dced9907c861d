// The functions that other files call and that now ask or give something else, with how many of their calls followed.

import type { Change } from "../../change/change.ts";
import type { Effect, EffectKind, Effects } from "../../change/effects.ts";
import { isUpdated } from "../../change/outside-uses.ts";
import { bestFirst, firstOfEachKey } from "../../collections.ts";
import { placeKey } from "../../workspace/source-file.ts";
import { qualifiedName } from "../../workspace/symbols.ts";
import { type Notice, noticeAt } from "./notice.ts";

const FELT_BY_CALLERS: EffectKind[] = [
  "parameter-added",
  "parameter-removed",
  "parameter-changed",
  "default-changed",
  "result-changed",
  "null-added",
];

/** The most called first. */
export function signatureNotices({ callers, effects, edits }: Change): Notice[] {
  const notices = callers.flatMap(({ symbol, links: uses }): Notice[] => {
    const { file, line } = symbol;
    const own = effects.get(symbol);
    const calls = firstOfEachKey(
      uses.filter((use) => use.usage === "call" && use.confidence === 1 && !use.file.isTestAt(use.line)),
      placeKey,
    );
    const edited = calls.filter((call) => isUpdated(call, edits)).length;
    // A type that is changed and leaves every call as it was has most likely been widened.
    const felt =
      own?.list.filter((effect) => isFelt(effect, own) && (edited > 0 || effect.kind !== "parameter-changed")) ?? [];
    if (felt.length === 0 || file.side === "base" || file.isTestAt(line)) return [];
    if (calls.every((call) => call.file.path === file.path)) return [];
    return [
      {
        ...noticeAt({ path: file.path, side: "head", line }, "signature-changed", qualifiedName(symbol)),
        effects: felt.map(({ kind, name }) => ({ kind, name })),
        calls: { found: calls.length, edited },
      },
    ];
  });
  return bestFirst(notices, ({ calls }) => calls?.found ?? 0);
}

/** A new parameter that may be left out asks nothing of a caller, and a pattern such as `{ a, b }` has no name to tell. */
function isFelt({ kind, name }: Effect, { versions }: Effects): boolean {
  const isOptional = () => versions?.[1].parameters?.find((one) => one.name === name)?.isOptional;
  return FELT_BY_CALLERS.includes(kind) && !name?.startsWith("{") && !(kind === "parameter-added" && isOptional());
}
