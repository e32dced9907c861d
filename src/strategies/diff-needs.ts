import type { DirectLinks, Users } from "../change/direct-links.ts";
import type { EditSet } from "../change/edit-set.ts";
import { outsideUses } from "../change/outside-uses.ts";
import { bestFirst, groupBy } from "../collections.ts";
import { relatedOffers } from "../providers/ranked-passages.ts";
import type { DiffSurroundings } from "../rank/diff-ranking.ts";
import type { Model } from "../rank/fusion.ts";
import type { Printer } from "../report/printer.ts";
import { CONFIDENT, type Link } from "../resolve/links.ts";
import { Needs, type Offer, type WeightedOffer } from "../select/needs.ts";
import type { Slice } from "../select/slices.ts";
import { extractsOfChange, extractsOfDefinition, extractsOfUse, holderOf } from "../select/views.ts";
import { type CodeSymbol, entityKey, isLocal, lineage } from "../workspace/symbols.ts";
import { ShownDiff } from "./shown-diff.ts";

/** What each kind of need is worth, when its link is certain. */
const WEIGHT = {
  askedFor: 3,
  context: 0.8,
  usedByAdded: 1,
  usedByRemoved: 0.25,
  usedAround: 0.05,
  key: 0.4,
  local: 0.25,
  caller: 0.8,
  test: 0.8,
};
/** The share of that which the first, second, third use gets. Later ones fall on from the last. */
const FALLING = { caller: [1, 0.7, 0.55, 0.3], test: [1, 0.12] };
const MAX_USES = { caller: 30, test: 4 };
const MAX_OVERLOADS = 4;
const FAR_FROM_PART = 0.3;

/** Turns what was found round a diff into the needs of its reader. */
export class DiffNeeds {
  private readonly edits: EditSet;
  private readonly related: WeightedOffer[];

  constructor(
    private readonly surroundings: DiffSurroundings,
    private readonly printer: Printer,
    model?: Model,
  ) {
    this.edits = surroundings.edits;
    this.related = relatedOffers(surroundings, printer, surroundings.focus, model);
  }

  for = (core: Slice[]): Needs => this.gather(core, new ShownDiff(core, this.edits), this.surroundings.direct, () => 1);

  /** For one pack of a split change: only its own links count, and little else from files that they do not reach. */
  forPart = (core: Slice[]): Needs => {
    const shown = new ShownDiff(core, this.edits);
    const isOwn = ({ file, line }: Link) => shown.has(file, line) || shown.holds(file.symbolAt(line));
    const all = this.surroundings.direct;
    const own = {
      fromAdded: all.fromAdded.filter(isOwn),
      fromRemoved: all.fromRemoved.filter(isOwn),
      fromAround: all.fromAround.filter(isOwn),
      users: all.users.filter(({ symbol }) => shown.has(symbol.file, symbol.line) || shown.holds(symbol)),
    };
    const links = [...own.fromAdded, ...own.users.flatMap((users) => users.links)];
    const near = new Set(links.flatMap(({ file, target }) => [file, target.file]));
    return this.gather(core, shown, own, ({ file }) => (near.has(file) ? 1 : FAR_FROM_PART));
  };

  private gather(core: Slice[], shown: ShownDiff, links: DirectLinks, nearness: (offer: Offer) => number): Needs {
    const needs = new Needs();
    const add = (weight: number, offers: Offer[], direct: boolean) =>
      needs.add(
        weight,
        offers.map((offer) => shown.beside(offer)),
        { direct },
      );

    for (const { file, at, added } of core) {
      if (!file.head) continue;
      const extracts = extractsOfChange(file.head, at, at + added.length - 1);
      add(WEIGHT.context * file.importance, [{ file: file.head, role: "changed", reason: "changed", extracts }], false);
    }
    for (const { weight, link } of this.dependencies(shown, links)) {
      add(weight, this.definitionOffers(link), weight >= CONFIDENT);
    }
    for (const symbol of this.surroundings.focus.symbols.filter(({ file }) => file.side === "head")) {
      const extracts = extractsOfDefinition(symbol);
      add(
        WEIGHT.askedFor,
        [{ file: symbol.file, symbol: holderOf(symbol), role: "definition", reason: "asked for", extracts }],
        true,
      );
    }
    for (const users of links.users) {
      for (const { weight, offer, direct } of this.useOffers(users)) add(weight, [offer], direct);
    }
    for (const { weight, offer } of this.surroundings.texts) {
      const line = offer.extracts[0]?.lines.at(-1) ?? 1;
      add(weight * nearness(offer) * this.surroundings.focus.factor({ file: offer.file, line }), [offer], false);
    }
    for (const { weight, offer } of this.related) add(weight * nearness(offer), [offer], false);
    return needs;
  }

  /** Each definition that the change uses, by the link that matters most. */
  private dependencies(shown: ShownDiff, direct: DirectLinks): { weight: number; link: Link }[] {
    const { fromAdded, fromRemoved, fromAround } = direct;
    const weigh = (links: Link[], base: number) =>
      links
        .filter(({ target }) => target.file.side === "head" && !shown.has(target.file, target.line))
        .filter(({ target }) => base === WEIGHT.usedByAdded || !isLocal(target))
        .map((link) => {
          const { file, line, target, confidence } = link;
          const isUnseen = this.edits.touches(file, line) && !shown.has(file, line);
          const discount =
            (isLocal(target) ? WEIGHT.local : 1) *
            (link.usage === "override" && target.kind === "field" ? WEIGHT.key : 1) *
            (isUnseen ? 0.2 : 1) *
            (file.isTestAt(line) ? 0.7 : 1);
          return { link, weight: base * confidence * discount * this.surroundings.focus.factor(link, target) };
        });
    const all = [
      ...weigh(fromAdded, WEIGHT.usedByAdded),
      ...weigh(fromRemoved, WEIGHT.usedByRemoved),
      ...weigh(fromAround, WEIGHT.usedAround),
    ];
    const byTarget = groupBy(
      bestFirst(all, ({ weight }) => weight),
      ({ link }) => entityKey(link.target),
    );
    return [...byTarget.values()].flatMap((uses) => uses.slice(0, 1));
  }

  private definitionOffers({ file, line, target, usage, confidence }: Link): Offer[] {
    const user = lineage(file.symbolAt(line)).find(({ kind }) => kind !== "field");
    const by = file.isTestAt(line) ? "a changed test" : user ? this.printer.shortName(user) : "the change";
    const isImplemented = usage === "override" && target.kind === "function";
    const verb = isImplemented ? "implemented in" : usage === "inherit" ? "extended by" : "used by";
    const reason = `${confidence < CONFIDENT ? "possibly " : ""}${file.side === "base" ? "was " : ""}${verb} ${by}`;
    const versions = isLocal(target)
      ? [target]
      : target.file
          .symbolsNamed(target.name)
          .filter((other) => other.reach === target.reach && entityKey(other) === entityKey(target));
    // Of overloads, the last is the one with a body.
    return versions.slice(-MAX_OVERLOADS).map((symbol, index, all) => {
      const share = symbol.kind !== "function" || index === all.length - 1 ? 1 : 0.6;
      const extracts = extractsOfDefinition(symbol).map(({ lines, strength }) => ({
        lines,
        strength: strength * share,
      }));
      return {
        file: symbol.file,
        symbol: holderOf(symbol),
        role: "definition",
        reason,
        extracts,
      };
    });
  }

  private useOffers(users: Users): (WeightedOffer & { direct: boolean })[] {
    const { callers, tests } = outsideUses(users, this.edits);
    const offersFor = (links: Link[], role: "caller" | "test") =>
      links.slice(0, MAX_USES[role]).map((link, index) => {
        const { file, line, confidence } = link;
        const steps = FALLING[role];
        const share = steps[index] ?? ((steps.at(-1) ?? 0) * steps.length) / (index + 1);
        const weight =
          WEIGHT[role] * users.exposure * confidence * share * this.surroundings.focus.factor(link, users.symbol);
        const reason = this.reasonForUse(link, users.symbol);
        const offer = {
          file,
          symbol: holderOf(file.symbolAt(line)),
          role,
          reason,
          extracts: extractsOfUse(file, line),
        };
        return { weight, offer, direct: confidence >= CONFIDENT };
      });
    return [...offersFor(callers, "caller"), ...offersFor(tests, "test")];
  }

  private reasonForUse({ usage, confidence }: Link, symbol: CodeSymbol): string {
    const verbs = {
      call: "calls",
      write: "sets",
      keyword: "sets",
      inherit: "extends",
      override: "overrides",
      import: "imports",
      read: "uses",
    };
    const name = this.printer.shortName(symbol);
    const isMoved = this.edits.symbols.get(symbol)?.status !== "removed";
    const fate = symbol.file.side === "head" ? "" : isMoved ? ", whose file has moved" : ", which is removed";
    return `${confidence < CONFIDENT ? "possibly " : ""}${verbs[usage]} ${name}${fate}`;
  }
}
