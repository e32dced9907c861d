// Words why a fragment is shown. Nothing else turns a relation into prose, and nothing parses this prose back.

import type { Change } from "../change/change.ts";
import { firstOfEachKey, groupBy } from "../collections.ts";
import { isFindingKind } from "../config/options.ts";
import type { Family } from "../names/family.ts";
import type { RankEvidence, Relation } from "../providers/relation.ts";
import type { RelationKind } from "../providers/weights.ts";
import { CONFIDENT } from "../resolve/links.ts";
import { clip } from "../text/wording.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";
import { holderOf, subjectFor } from "../workspace/symbols.ts";
import { wordConcern, wordHint } from "./hint-wording.ts";

const MAX_REASONS = 2;
const MAX_NAME = 60;
/** Up to this many users of a definition are all shown, and so need no count. */
const FEW_USERS = 3;

/** Reasons that share a verb are joined: "used by a" and "used by b" give "used by a, b". */
type Reason = [verb: string, object: string];
type Wording = (relation: Relation, name: (symbol: CodeSymbol | undefined) => string, change: Change) => Reason;

const USAGES = {
  call: "calls",
  write: "sets",
  keyword: "sets",
  inherit: "extends",
  override: "overrides",
  import: "imports",
  read: "uses",
};

const possibly = ({ confidence }: Relation) => (confidence < CONFIDENT ? "possibly " : "");
const holderAt = ({ from }: Relation) => holderOf(from?.file.symbolAt(from.line));
const naming =
  (verb: string, before = ""): Wording =>
  ({ name = "" }, _, { masker }) => [verb, before + clip(masker.text(name), MAX_NAME)];
const byName =
  (verbOf: (family: Family) => string): Wording =>
  (relation, _, { masker }) => {
    const { family, name = "" } = relation;
    return [
      possibly(relation) + (family ? verbOf(family) : ""),
      `the ${family?.noun} ${clip(masker.text(name), MAX_NAME)}`,
    ];
  };
const askedFor: Wording = () => ["asked", "for"];
const finding: Wording = ({ name = "" }) => ["", `${isFindingKind(name) ? "finding" : "lead"}: ${name}`];

const dependency: Wording = (relation, name) => {
  const { from, symbol, usage } = relation;
  const isImplemented = usage === "override" && symbol?.kind === "function";
  const verb = isImplemented ? "implemented in" : usage === "inherit" ? "extended by" : "used by";
  const user = from?.file.isTestAt(from.line) ? "a changed test" : name(holderAt(relation)) || "the change";
  return [`${possibly(relation)}${from?.file.side === "base" ? "was " : ""}${verb}`, user];
};

const user: Wording = (relation, name, { edits }) => {
  const { kind, symbol, usage = "read", concern, among = 0 } = relation;
  const isRemoved = symbol && edits.symbols.get(symbol)?.status === "removed";
  const fate = symbol?.file.side === "head" ? "" : isRemoved ? ", which is removed" : ", whose file has moved";
  const count = kind === "caller" && among > FEW_USERS ? ` (one of ${among} found)` : "";
  const hedge = possibly(relation) || (relation.confidence < 1 ? "probably " : "");
  return [hedge + USAGES[usage], name(symbol) + (fate || wordConcern(concern)) + count];
};

const RANK_EVIDENCE: Record<RankEvidence, string> = {
  holds: "holds",
  "part-of": "part of",
  overrides: "overrides",
  "overridden-by": "overridden by",
  uses: "uses",
  "used-by": "used by",
  "shared-name": "also uses",
  "sets-name": "modifies",
  "changed-file": "in a changed file",
  "namesake-file": "named like a changed file",
  "similar-words": "has the words asked for",
  "co-change": "its file often changes with these",
  position: "a guess from where it lies",
  nearby: "a guess from similar words",
};

const ranked: Wording = ({ hint, evidence = "nearby", symbol, name: shared = "" }, name, { masker }) =>
  hint
    ? ["", wordHint(hint, name, (text) => masker.text(text))]
    : [RANK_EVIDENCE[evidence], symbol?.file.isTestAt(symbol.line) ? "a test" : name(symbol) || clip(shared, MAX_NAME)];

const WORDINGS: Record<RelationKind, Wording> = {
  "used-by-added": dependency,
  "used-by-removed": dependency,
  "used-nearby": dependency,
  caller: user,
  test: user,
  "failing-test": ({ name }) => ["fails in", `the test report${name ? `: ${name}` : ""}`],
  "asked-for": askedFor,
  finding,
  "finding-cause": finding,
  lead: finding,
  "declares-name": byName(() => "declares"),
  "handles-name": byName(() => "handles"),
  "uses-name": byName(({ verb }) => verb),
  "reads-key": naming("reads"),
  "sets-key": naming("sets"),
  "shared-string": naming("shares", "the string "),
  "doc-section": naming("documents"),
  "doc-mention": naming("documents"),
  companion: ranked,
  "may-change": ranked,
  "under-test": ranked,
  ranked,
  "named-in-task": () => ["named in", "the task"],
  "in-stack-trace": () => ["in", "the stack trace"],
  "has-quote": () => ["has", "the quoted message"],
  "used-by-ranked": (relation, name) => ["used by", name(holderAt(relation)) || "code shown"],
  "asked-members": askedFor,
  "asked-body": askedFor,
  "used-by-asked": (relation, name) => ["used by", name(relation.from?.file.symbolAt(relation.from.line))],
};

export function reasonOf(relations: Relation[], change: Change): string {
  const { masker } = change;
  const name = (symbol: CodeSymbol | undefined) => {
    if (!symbol) return "";
    if (symbol.kind === "test") return change.edits.symbols.has(symbol) ? "a changed test" : "a test";
    if (symbol.name === "default" && symbol.reach === "export") return "the default export";
    return clip(masker.text(subjectFor(symbol).name), MAX_NAME);
  };
  const all = relations.map((relation) => WORDINGS[relation.kind](relation, name, change));
  const byVerb = groupBy(firstOfEachKey(all, String).slice(0, MAX_REASONS), ([verb]) => verb);
  const phrases = Array.from(byVerb, ([verb, same]) => `${verb} ${same.map(([, object]) => object).join(", ")}`.trim());
  return masker.text(phrases.join("; "));
}
