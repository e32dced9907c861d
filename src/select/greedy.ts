// Greedy selection by gain per token, under a budget and a stopping rule. It knows nothing of code.

import TinyQueue from "tinyqueue";

/** A selection under way. Gains may only fall; a cost may fall only when `take` says so. */
export interface Selection<Item> {
  gain(item: Item): number;
  /** Positive. Infinite for an item that may no longer be taken. */
  cost(item: Item): number;
  /** Returns the items that may have become cheaper. */
  take(item: Item): Iterable<Item>;
}

export interface Limits {
  budget: number;
  /** The least gain that pays for one token. */
  price: number;
}

export interface Picks<Item> {
  chosen: Item[];
  stop: "exhausted" | "low-gain" | "budget";
}

/** Takes the item with the best gain per token, again and again. Stale densities serve as upper bounds. */
export function lazyGreedy<Item>(items: Item[], selection: Selection<Item>, limits: Limits): Picks<Item> {
  const chosen: Item[] = [];
  let left = limits.budget;
  let bestRefused = 0;
  const order = new Map(items.map((item, index) => [item, index]));
  type Entry = { item: Item; index: number; density: number; picks: number };
  const queue = new TinyQueue<Entry>([], (a, b) => b.density - a.density || a.index - b.index);
  const offer = (item: Item) => {
    const gain = selection.gain(item);
    if (gain <= 0) return;
    const cost = selection.cost(item);
    const density = gain / cost;
    if (cost > left) bestRefused = Math.max(bestRefused, density);
    else if (density > 0) queue.push({ item, index: order.get(item) ?? 0, density, picks: chosen.length });
  };
  const take = (item: Item) => {
    left -= selection.cost(item);
    chosen.push(item);
    for (const cheaper of selection.take(item)) offer(cheaper);
  };
  const end = (stop: Picks<Item>["stop"]) => ({ chosen, stop: bestRefused > limits.price ? "budget" : stop });

  items.forEach(offer);
  for (let best = queue.pop(); best; best = queue.pop()) {
    if (best.picks < chosen.length) offer(best.item);
    else if (best.density < limits.price) return end("low-gain");
    else take(best.item);
  }
  return end("exhausted");
}

/** The one affordable item that gains most, if that is more than `toBeat`. Greedy by density can miss it. */
export function betterSingleton<Item>(
  items: Item[],
  fresh: Selection<Item>,
  budget: number,
  toBeat: number,
): Item | undefined {
  const rivals = items.map((item) => ({ item, gain: fresh.gain(item) })).filter(({ gain }) => gain > toBeat);
  return rivals.sort((a, b) => b.gain - a.gain).find(({ item }) => fresh.cost(item) <= budget)?.item;
}
