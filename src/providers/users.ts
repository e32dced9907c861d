// The callers and tests of each changed definition.

import { outsideUses } from "../change/outside-uses.ts";
import type { Link } from "../resolve/links.ts";
import type { Provider, Relation } from "./relation.ts";
import { DISCOUNTS } from "./weights.ts";

const MAX_USES = { caller: 30, test: 4 };

export const usersOfChanged: Provider = ({ links, edits, focus }) =>
  links.users.flatMap((users) => {
    const { symbol, exposure } = users;
    const relationsOf = (kind: "caller" | "test", uses: Link[]) =>
      uses.slice(0, MAX_USES[kind]).map((link, index): Relation => {
        const steps = DISCOUNTS.laterUses[kind];
        const share = steps[index] ?? ((steps.at(-1) ?? 0) * steps.length) / (index + 1);
        const relevance = exposure * share * focus.factor(link, symbol);
        return { kind, from: symbol, to: link, symbol, usage: link.usage, confidence: link.confidence, relevance };
      });
    const { callers, tests } = outsideUses(users, edits);
    return [...relationsOf("caller", callers), ...relationsOf("test", tests)];
  });
