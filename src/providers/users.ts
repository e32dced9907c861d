// The callers and tests of each changed definition, the most concerned first.

import { SINGLED_OUT } from "../change/concern.ts";
import type { Use } from "../change/outside-uses.ts";
import { CONFIDENT } from "../resolve/links.ts";
import type { Provider, Relation } from "./relation.ts";
import { DISCOUNTS } from "./weights.ts";

const MAX_USES = { caller: 30, test: 4 };

export const usersOfChanged: Provider = ({ links, focus }) =>
  links.users.flatMap(({ symbol, exposure, callers, tests }) => {
    const relationsOf = (kind: "caller" | "test", uses: Use[]) => {
      const among = uses.filter(({ confidence }) => confidence >= CONFIDENT).length;
      return uses.slice(0, MAX_USES[kind]).map((use, index): Relation => {
        const { usage, confidence, concern } = use;
        const turn = focus.symbols.includes(symbol)
          ? "askedFor"
          : concern.level === SINGLED_OUT
            ? "singledOut"
            : "general";
        // Those that ask for a fixture are all the callers that it has.
        const steps = DISCOUNTS.laterUses[turn][use.reference?.quoted === "fixture" ? "caller" : kind];
        const share = steps[index] ?? ((steps.at(-1) ?? 0) * steps.length) / (index + 1);
        const relevance = exposure * concern.level * share * focus.factor(use, symbol);
        return { kind, from: symbol, to: use, symbol, usage, confidence, relevance, concern, among };
      });
    };
    return exposure > 0 ? [...relationsOf("caller", callers), ...relationsOf("test", tests)] : [];
  });
