// A halo as it is being chosen. A choice costs only what it adds to the lines that are shown already.

import { ensure, sum } from "../collections.ts";
import type { Options } from "../config/options.ts";
import { rangesOf } from "../text/lines.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { ChoiceIndex } from "./choice-index.ts";
import type { Selection } from "./greedy.ts";
import type { Choice, Needs } from "./needs.ts";
import type { Prices } from "./prices.ts";
import { MARKER_COST } from "./prices.ts";
import { Utility } from "./utility.ts";

export class HaloSelection implements Selection<Choice> {
  readonly utility: Utility;
  /** True once a choice was refused for the number of fragments. */
  isFull = false;
  private readonly shown = new Map<SourceFile, Set<number>>();
  private readonly haloFiles = new Set<SourceFile>();
  private readonly costs = new Map<Choice, number>();
  private readonly keys = new Set<object>();
  private readonly choices: ChoiceIndex;

  constructor(
    needs: Needs,
    phi: Options["phi"],
    private readonly prices: Prices,
    core: ReadonlyMap<SourceFile, number[]>,
    private readonly maxFragments: number,
  ) {
    this.utility = new Utility(needs.weights, phi);
    this.choices = new ChoiceIndex(needs.choices);
    for (const [file, lines] of core) this.shown.set(file, new Set(lines));
  }

  gain(choice: Choice): number {
    return this.utility.gain(choice);
  }

  cost(choice: Choice): number {
    const isNewFragment = choice.role !== "changed" && !this.keys.has(choice.key);
    if (isNewFragment && this.keys.size >= this.maxFragments && this.freshLines(choice).length > 0) {
      this.isFull = true;
      return Infinity;
    }
    return ensure(this.costs, choice, () => this.price(choice));
  }

  private price(choice: Choice): number {
    const { prices } = this;
    const { file, role } = choice;
    const shown = this.shown.get(file);
    const fresh = this.freshLines(choice);
    if (fresh.length === 0) return 1;
    const detached = rangesOf(fresh).filter(([first, last]) => !shown?.has(first - 1) && !shown?.has(last + 1)).length;
    const lines = 1 + sum(fresh, (line) => prices.line(file, line, role === "changed" ? " " : undefined));
    if (role === "changed" || this.keys.has(choice.key)) return lines + MARKER_COST * detached;
    const heading = this.haloFiles.has(file) ? 0 : prices.heading(file.path);
    return lines + MARKER_COST * Math.max(1, detached) + prices.remark(choice) + heading;
  }

  take(choice: Choice): Choice[] {
    const { file, role } = choice;
    const fresh = this.freshLines(choice);
    this.utility.add(choice);
    if (fresh.length === 0) return [];
    const shown = ensure(this.shown, file, () => new Set<number>());
    for (const line of fresh) shown.add(line);
    const opensFile = role !== "changed" && !this.haloFiles.has(file);
    if (role !== "changed") {
      this.haloFiles.add(file);
      this.keys.add(choice.key);
    }
    const cheaper = opensFile ? this.choices.inFile(file) : this.choices.near(choice, fresh);
    for (const other of cheaper) this.costs.delete(other);
    return cheaper;
  }

  private freshLines({ file, lines }: Choice): number[] {
    const shown = this.shown.get(file);
    return shown ? lines.filter((line) => !shown.has(line)) : lines;
  }
}
