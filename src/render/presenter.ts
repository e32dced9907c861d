// Tells the earlier stages how the Markdown prints, prices and words things, since the budget is measured on it.

import type { Change } from "../change/change.ts";
import { ensure } from "../collections.ts";
import type { Relation } from "../providers/relation.ts";
import type { Presenter } from "../report/fragments.ts";
import { clipLine, Printer } from "../report/printer.ts";
import { countTokens } from "../text/tokens.ts";
import { visibleLines } from "../visible.ts";
import { fileHeading, remarkFor } from "./markdown.ts";
import { reasonOf } from "./reasons.ts";

const FENCE_COST = 4;

export interface MarkdownPresenter extends Presenter {
  costOf(line: string): number;
}

export function presenterFor(change: Change): MarkdownPresenter {
  const { masker } = change;
  const costs = new Map<string, number>();
  const costOf = (line: string) =>
    line === "" ? 0 : ensure(costs, line, () => countTokens(`${visibleLines(line)}\n`));
  const reasons = new Map<Relation | undefined, string>();
  return {
    costOf,
    printer: new Printer(masker),
    reasonOf: (relations) => reasonOf(relations, change),
    prices: {
      line: (file, line, mark) => costOf((mark ?? "") + clipLine(file.line(line), mark)),
      heading: (path) => costOf(fileHeading(path)) + FENCE_COST,
      remark({ symbol, relation }) {
        const reason = ensure(reasons, relation, () => reasonOf(relation ? [relation] : [], change));
        return costOf(remarkFor({ symbol: masker.nameOf(symbol), reason, redacted: false }));
      },
    },
  };
}
