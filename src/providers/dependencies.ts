// The definitions that the changed lines use, and those that the unchanged lines round them use.

import type { Link } from "../resolve/links.ts";
import { isLocal } from "../workspace/symbols.ts";
import type { Provider, Relation } from "./relation.ts";
import type { RelationKind } from "./weights.ts";
import { DISCOUNTS } from "./weights.ts";

export const dependencies: Provider = ({ links, focus, edits }) => {
  const inTest = DISCOUNTS.usedInTest[edits.isOfTestsAlone ? "alone" : "besideSource"];
  const relationsOf = (kind: RelationKind, uses: Link[]) =>
    uses
      .filter(({ target }) => target.file.side === "head" && (kind === "used-by-added" || !isLocal(target)))
      .map((link): Relation => {
        const { file, line, target, usage, confidence } = link;
        const relevance =
          (isLocal(target) ? DISCOUNTS.localTarget : 1) *
          (usage === "override" && target.kind === "field" ? DISCOUNTS.overriddenField : 1) *
          (usage === "import" ? DISCOUNTS.onlyImported : 1) *
          (file.isTestAt(line) ? inTest : 1) *
          focus.factor(link, target);
        return { kind, from: link, to: target, symbol: target, usage, confidence, relevance };
      });
  return [
    ...relationsOf("used-by-added", links.fromAdded),
    ...relationsOf("used-by-removed", links.fromRemoved),
    ...relationsOf("used-nearby", links.fromAround),
  ];
};
