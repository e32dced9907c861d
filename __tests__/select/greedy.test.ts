import fc from "fast-check";
import { expect, test } from "vitest";
import { betterSingleton, lazyGreedy } from "../../src/select/greedy.ts";
import { Utility } from "../../src/select/utility.ts";
import { holds } from "../support/properties.ts";

const NEEDS = 6;
const EPSILON = 1e-9;
const share = fc.integer({ min: 1, max: 100 }).map((n) => n / 100);
const item = fc.record({
  need: fc.nat(NEEDS - 1),
  strength: share,
  price: fc.integer({ min: 1, max: 40 }),
  lines: fc.uniqueArray(fc.nat(15), { maxLength: 6 }),
});
const instance = fc.record({
  weights: fc.array(share, { minLength: NEEDS, maxLength: NEEDS }),
  items: fc.array(item, { maxLength: 9 }),
  budget: fc.nat(90),
  phi: fc.constantFrom("sqrt", "min"),
});

function utilityOf({ weights, phi }, items) {
  const utility = new Utility(weights, phi);
  for (const one of items) utility.add(one);
  return utility;
}

/** With `sharesLines`, an item costs only the lines that are not yet shown, as views do. */
function selectionOf(problem, sharesLines = false) {
  const utility = utilityOf(problem, []);
  const shown = new Set();
  return {
    gain: (one) => utility.gain(one),
    cost: ({ price, lines }) => (sharesLines ? 1 + 7 * lines.filter((line) => !shown.has(line)).length : price),
    take({ need, strength, lines }) {
      utility.add({ need, strength });
      for (const line of lines) shown.add(line);
      return problem.items.filter((other) => other.lines.some((line) => lines.includes(line)));
    },
  };
}

function plainGreedy({ items, budget }, selection) {
  const chosen = [];
  for (let left = budget; ; ) {
    const density = (candidate) => selection.gain(candidate) / selection.cost(candidate);
    const open = items.filter((candidate) => selection.gain(candidate) > 0 && selection.cost(candidate) <= left);
    if (open.length === 0) return chosen;
    const best = open.reduce((a, b) => (density(b) > density(a) ? b : a));
    left -= selection.cost(best);
    selection.take(best);
    chosen.push(best);
  }
}

const priceOf = (items) => items.reduce((total, { price }) => total + price, 0);
const subsetsOf = (items) => items.reduce((sets, next) => sets.flatMap((set) => [set, [...set, next]]), [[]]);

test("the utility is monotone and submodular", () =>
  holds(
    fc.property(instance, fc.nat(9), item, (problem, cut, extra) => {
      const [small, large] = [utilityOf(problem, problem.items.slice(0, cut)), utilityOf(problem, problem.items)];
      expect(large.total).toBeGreaterThanOrEqual(small.total - EPSILON);
      expect(large.gain(extra)).toBeLessThanOrEqual(small.gain(extra) + EPSILON);
      const best = (need) => Math.max(0, ...problem.items.map((one) => (one.need === need ? one.strength : 0)));
      const phi = problem.phi === "sqrt" ? Math.sqrt : (a) => a;
      expect(large.total).toBeCloseTo(
        problem.weights.reduce((total, weight, need) => total + weight * phi(best(need)), 0),
      );
    }),
  ));

test("lazy greedy picks what plain greedy picks, also when costs fall", () =>
  holds(
    fc.property(instance, fc.boolean(), (problem, sharesLines) => {
      const { chosen } = lazyGreedy(problem.items, selectionOf(problem, sharesLines), {
        budget: problem.budget,
        price: 0,
      });
      const indexes = (items) => items.map((picked) => problem.items.indexOf(picked));
      expect(indexes(chosen)).toEqual(indexes(plainGreedy(problem, selectionOf(problem, sharesLines))));
    }),
    1000,
  ));

test("with additive costs and no early stop, greedy or the singleton reaches 1 - 1/sqrt(e) of the best", () =>
  holds(
    fc.property(instance, (problem) => {
      const { items, budget } = problem;
      const { chosen } = lazyGreedy(items, selectionOf(problem), { budget, price: 0 });
      const singleton = betterSingleton(items, selectionOf(problem), budget, utilityOf(problem, chosen).total);
      const answer = singleton ? [singleton] : chosen;
      const feasible = subsetsOf(items).filter((set) => priceOf(set) <= budget);
      const optimum = Math.max(...feasible.map((set) => utilityOf(problem, set).total));
      expect(priceOf(answer)).toBeLessThanOrEqual(budget);
      expect(utilityOf(problem, answer).total).toBeGreaterThanOrEqual((1 - Math.exp(-0.5)) * optimum - EPSILON);
    }),
  ));

test("the singleton wins where a cheap item shuts out a valuable one", () => {
  const items = [
    { need: 0, strength: 1, price: 1, lines: [] },
    { need: 1, strength: 1, price: 100, lines: [] },
  ];
  const problem = { weights: [0.02, 1], phi: "min", items };
  expect(lazyGreedy(items, selectionOf(problem), { budget: 100, price: 0 })).toEqual({
    chosen: [items[0]],
    stop: "budget",
  });
  expect(betterSingleton(items, selectionOf(problem), 100, 0.02)).toBe(items[1]);
});

test.each([
  [0, 8, "exhausted"],
  [0.005, 7, "low-gain"],
  [0.05, 6, "low-gain"],
  [0.5, 5, "low-gain"],
  [2, 0, "low-gain"],
])("a price of %d a token buys %d items", (least, count, stop) => {
  const price = 50;
  const gainsPerToken = [1, 1, 1, 1, 1, 0.1, 0.01, 0.001];
  const items = gainsPerToken.map((_, need) => ({ need, strength: 1, price, lines: [] }));
  const problem = { weights: gainsPerToken.map((gain) => gain * price), phi: "min", items };
  const outcome = lazyGreedy(items, selectionOf(problem), { budget: 1000, price: least });
  expect(outcome).toEqual({ chosen: items.slice(0, count), stop });
});

test("a higher price stops earlier, and changes no pick before that", () => {
  let shortened = 0;
  holds(
    fc.property(instance, share, (problem, price) => {
      const run = (at) => lazyGreedy(problem.items, selectionOf(problem), { budget: problem.budget, price: at }).chosen;
      const [fewer, more] = [run(price / 10), run(price / 1000)];
      expect(more.slice(0, fewer.length)).toEqual(fewer);
      if (fewer.length < more.length) shortened++;
    }),
  );
  expect(shortened).toBeGreaterThan(10);
});
