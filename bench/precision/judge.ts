import { join, relative } from "node:path";
import { groupBy } from "../../src/collections.ts";
import { Resolver } from "../../src/resolve/resolver.ts";
import type { CodeSymbol } from "../../src/workspace/source-file.ts";
import { entityKey, isConstructor, isLocal } from "../../src/workspace/symbols.ts";
import type { Workspace } from "../../src/workspace/workspace.ts";
import type { Place } from "./checker.ts";
import type { Sampled } from "./sample.ts";

export interface JudgedLink {
  target: string;
  isGuess: boolean;
  verdict: "right" | "wrong" | "unjudged";
}

export interface Judged {
  site: Sampled;
  links: JudgedLink[];
  /** The checker's definitions that lie in the project and are not locals. */
  wanted: string[];
}

/** Compares the links of one file's references with the checker's answers. */
export function judgeFile(workspace: Workspace, root: string, cases: { site: Sampled; answer: Place[] }[]): Judged[] {
  const resolver = new Resolver(workspace);
  const linked = cases.map(({ site, answer }) => {
    const file = workspace.openRegardless(site.path);
    file?.reveal([site.line]);
    const reference = file?.referencesOn(site.line).find(({ name }) => name === site.name);
    // A call of a class also links its constructor, which "go to definition" does not ask about.
    const isAsked = (symbol: CodeSymbol) => !isLocal(symbol) && !(isConstructor(symbol) && symbol.name !== site.name);
    const targets = (file && reference ? resolver.resolve(file, reference) : []).filter(({ symbol }) =>
      isAsked(symbol),
    );
    const isNamed = ({ file, line }: CodeSymbol) =>
      answer.some((place) => place.line === line && place.path === join(root, file.path));
    // The signatures of one function are one link.
    const links = [...groupBy(targets, ({ symbol }) => entityKey(symbol)).values()].map(
      (same): JudgedLink => ({
        target: same.map(({ symbol }) => `${symbol.file.path}:${symbol.line}`).join(" "),
        isGuess: same.every(({ confidence }) => confidence < 1),
        verdict: answer.length === 0 ? "unjudged" : same.some(({ symbol }) => isNamed(symbol)) ? "right" : "wrong",
      }),
    );
    return { site, answer, links };
  });
  // Only now, so that no link gains from a body that the checker's answer revealed.
  return linked.map(({ site, answer, links }) => {
    const wanted = answer.flatMap(({ path: absolute, line }) => {
      const path = relative(root, absolute);
      const home = workspace.openRegardless(path);
      home?.reveal([line]);
      const isOwn = home && !home.symbolsNamed(site.name).some((symbol) => symbol.line === line && isLocal(symbol));
      return isOwn ? `${path}:${line}` : [];
    });
    return { site, links, wanted };
  });
}
