import { ensure, groupBy, sum } from "../collections.ts";
import type { Options } from "../config/options.ts";
import { fileHeading, remarkFor } from "../render/markdown.ts";
import type { Printer } from "../report/printer.ts";
import { rangesOf } from "../text/lines.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Selection } from "./greedy.ts";
import type { Needs, View } from "./needs.ts";
import { Utility } from "./utility.ts";

export const MARKER_COST = 6;
export const FENCE_COST = 4;

/** What is shown so far. A view costs only what it adds to that. */
export class HaloSelection implements Selection<View> {
  readonly utility: Utility;
  /** True once a view was refused for the number of fragments. */
  isFull = false;
  private readonly shown = new Map<SourceFile, Set<number>>();
  private readonly haloFiles = new Set<SourceFile>();
  private readonly costs = new Map<View, number>();
  private readonly keys = new Set<object>();
  private readonly viewsByFile: Map<SourceFile, View[]>;

  constructor(
    needs: Needs,
    phi: Options["phi"],
    private readonly printer: Printer,
    core: ReadonlyMap<SourceFile, number[]>,
    private readonly maxFragments: number,
  ) {
    this.utility = new Utility(needs.weights, phi);
    this.viewsByFile = groupBy(needs.views, ({ file }) => file);
    for (const [file, lines] of core) this.shown.set(file, new Set(lines));
  }

  gain(view: View): number {
    return this.utility.gain(view.covers);
  }

  cost(view: View): number {
    const isNewFragment = view.role !== "changed" && !this.keys.has(view.key);
    if (isNewFragment && this.keys.size >= this.maxFragments && this.freshLines(view).length > 0) {
      this.isFull = true;
      return Infinity;
    }
    return ensure(this.costs, view, () => this.price(view));
  }

  private price(view: View): number {
    const { printer } = this;
    const { file, role } = view;
    const shown = this.shown.get(file);
    const fresh = this.freshLines(view);
    if (fresh.length === 0) return 1;
    const detached = rangesOf(fresh).filter(([first, last]) => !shown?.has(first - 1) && !shown?.has(last + 1)).length;
    const lines = 1 + sum(fresh, (line) => printer.costOfLine(file, line, role === "changed" ? " " : ""));
    if (role === "changed" || this.keys.has(view.key)) return lines + MARKER_COST * detached;
    const remark = printer.costOf(
      remarkFor({ symbol: printer.name(view.symbol), reason: view.reason, redacted: false }),
    );
    const heading = this.haloFiles.has(file) ? 0 : printer.costOf(fileHeading(file.path)) + FENCE_COST;
    return lines + MARKER_COST * Math.max(1, detached) + remark + heading;
  }

  take(view: View): View[] {
    const { file, role } = view;
    const fresh = this.freshLines(view);
    this.utility.add(view.covers);
    if (fresh.length === 0) return [];
    const shown = ensure(this.shown, file, () => new Set<number>());
    for (const line of fresh) shown.add(line);
    const opensFile = role !== "changed" && !this.haloFiles.has(file);
    if (role !== "changed") {
      this.haloFiles.add(file);
      this.keys.add(view.key);
    }
    const [first, last] = [(fresh[0] ?? 0) - 1, (fresh.at(-1) ?? 0) + 1];
    const isNear = ({ key, lines }: View) =>
      key === view.key || ((lines[0] ?? 0) <= last && (lines.at(-1) ?? 0) >= first);
    const cheaper = (this.viewsByFile.get(file) ?? []).filter((other) => opensFile || isNear(other));
    for (const other of cheaper) this.costs.delete(other);
    return cheaper;
  }

  private freshLines({ file, lines }: View): number[] {
    const shown = this.shown.get(file);
    return shown ? lines.filter((line) => !shown.has(line)) : lines;
  }
}
