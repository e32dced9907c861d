// tRPC's procedures and routers. Each belongs to the router that lists it, which clients know by the key it is mounted at.

import { stemOf } from "../../languages/paths.ts";
import { joined } from "../../text/patterns.ts";
import { wholeWord } from "../../text/words.ts";
import { type Family, foldSingular, SCRIPT } from "../family.ts";
import type { Found } from "../found.ts";
import type { Text } from "../text.ts";

const ROUTER = /(?:(\w+)(?: =|:)|default) (?:\w+\.)?(?:router|create\w*Router)\(\{|(\w+Router) = \{/g;
const CALLED = joined("g", [
  // api.invoice.list.useQuery(
  String.raw`\b(?<chain>\w+(?:\(\))?(?:\s*\.\w+){1,8})\s*\.(?:use\w*(?:Query|Mutation|Subscription)`,
  String.raw`|query|mutate|subscribe|invalidate|prefetch|fetch|[gs]etData|\w+Options|queryKey)\(`,
  // caller.invoice.list(
  String.raw`|\b(?<direct>(?:caller|api|trpc)(?:\.\w+)+)\(`,
]);
const CLIENT = /^(api|utils|caller|ctx|helpers)$|trpc|client/i;

export const procedures: Family = {
  noun: "procedure",
  verb: "calls",
  chance: { declaration: 0.6, use: 0.6 },
  readers: [
    {
      end: "declaration",
      files: SCRIPT,
      needs: ["trpc", "procedure", "publicProcedure", "protectedProcedure"],
      read: entriesIn,
    },
    {
      end: "use",
      files: SCRIPT,
      read: (text) =>
        text.find(CALLED, ({ chain, direct = "" }) => {
          const steps = (chain ?? direct).match(/\w+/g) ?? [];
          return steps.slice(1).map((name, at) => ({ name, within: steps[at], isMinor: at < steps.length - 2 }));
        }),
    },
  ],
  fit({ within = "" }, use, names) {
    const mount = new RegExp(`(\\w+): ${wholeWord(within)}`, "g");
    const keys = names
      .filesWith(within)
      .flatMap((path) => Array.from(names.text(path).whole.matchAll(mount), ([, key]) => key));
    if (keys.length > 0) return Number(keys.includes(use.within));
    if (foldSingular(within.replace(/Router$/, "")) === foldSingular(use.within ?? "")) return 0.9;
    return /^_?(app|root|main)/.test(within) && CLIENT.test(use.within ?? "") ? 0.8 : 0;
  },
  respell: (_use, _gone, now) => now.name,
};

/** The keys of each router's object, on its own line or directly under it. */
function entriesIn(text: Text): Found[] {
  return [...text.whole.matchAll(ROUTER)].flatMap(({ 0: opener, 1: made, 2: plain, index }) => {
    const [line, within] = [text.lineAt(index), made ?? plain ?? stemOf(text.path)];
    const [, rest = ""] = text.line(line).split(opener);
    const inline = Array.from(rest.matchAll(/(?<=^ ?|, )\w+(?=[:,]| ?\})/g), ([name]) => ({ name, line }));
    return [...inline, ...text.children(line, /^\s+(\w+)(?=[:,]|$)/)].map((entry) => ({ ...entry, within }));
  });
}
