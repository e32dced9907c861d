// The untouched users of each changed definition, described by what the change does to it.

import type { Change } from "../change/change.ts";
import { hasEffect, isReshaped } from "../change/effects.ts";
import type { Hint } from "./hint.ts";

const MAX_CALLERS = 12;

export function callerHints({ links, edits }: Change): Hint[] {
  return links.users.flatMap(({ symbol, exposure, effects, callers }) => {
    const { lines } = edits.symbols.get(symbol) ?? {};
    const has = (...kinds: Parameters<typeof hasEffect>[1][]) => Number(hasEffect(effects, ...kinds));
    return (exposure > 0 ? callers.slice(0, MAX_CALLERS) : []).map(
      ({ file, line, usage, confidence, concern }, turn): Hint => ({
        kind: "caller",
        from: { file: symbol.file, line: lines?.[symbol.file.side][0] ?? symbol.line },
        path: file.path,
        line,
        symbol,
        concern,
        strength:
          (exposure * confidence * concern.level * (1 + has("removed", "parameter-added", "parameter-removed"))) /
          (2 + turn / 4),
        measures: {
          confidence,
          exposure,
          turn,
          concern: concern.level,
          left: callers.length,
          isCall: Number(usage === "call"),
          isOverride: Number(usage === "override"),
          isReshaped: Number(isReshaped(effects)),
          hasNewValue: has("value-changed"),
        },
      }),
    );
  });
}
