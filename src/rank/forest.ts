// Evaluates boosted decision trees. `npm run bench:fit-lines` grows them.

import { groupBy, sum } from "../collections.ts";

/** A leaf's value, or a question: is this feature at most that threshold? If so the first branch holds. */
export type DecisionTree = number | [feature: number, threshold: number, atMost: DecisionTree, above: DecisionTree];

export interface Forest {
  /** Each is "group.name". */
  features: string[];
  /** The trees start from the first features, each times its slope. */
  slopes?: number[];
  trees: DecisionTree[];
}

export type Numbers = Record<string, number>;

/** Numbers by group and name. One that is absent counts as 0. */
export type Described = Record<string, object | undefined>;

/** Gives the log of the odds that the forest assigns to a thing so described. */
export function scoreWith({ features, slopes = [], trees }: Forest): (described: Described) => number {
  const { roots, asked, values, above } = flatten(trees);
  const rowOf = rowMaker(features);
  return (described) => {
    const row = rowOf(described);
    let logOdds = sum(slopes.entries(), ([feature, slope]) => slope * (row[feature] as number));
    for (let node of roots) {
      for (let feature = asked[node] as number; feature !== LEAF; feature = asked[node] as number)
        node = (row[feature] as number) <= (values[node] as number) ? node + 1 : (above[node] as number);
      logOdds += values[node] as number;
    }
    return logOdds;
  };
}

const LEAF = -1;

/** All nodes in flat lists, which are faster to walk than nested ones. A question's first branch follows it directly. */
function flatten(trees: DecisionTree[]) {
  const [asked, values, above]: [number[], number[], number[]] = [[], [], []];
  const add = (tree: DecisionTree): number => {
    const isLeaf = typeof tree === "number";
    const node = asked.push(isLeaf ? LEAF : tree[0]) - 1;
    values.push(isLeaf ? tree : tree[1]);
    above.push(node);
    if (isLeaf) return node;
    add(tree[2]);
    above[node] = add(tree[3]);
    return node;
  };
  const roots = trees.map(add);
  return { roots, asked: Int16Array.from(asked), values: Float64Array.from(values), above: Int32Array.from(above) };
}

/** Neighbouring lines share most of their groups, so only a group that is new is copied into the row. */
function rowMaker(features: string[]): (described: Described) => Float64Array {
  const row = new Float64Array(features.length);
  const columns = features.map((feature, at) => {
    const [group = "", name = ""] = feature.split(".");
    return { group, name, at };
  });
  const groups = [...groupBy(columns, ({ group }) => group)];
  const copied: Described = {};
  return (described) => {
    for (const [group, own] of groups) {
      const numbers = described[group] as Numbers | undefined;
      if (numbers !== copied[group]) for (const { name, at } of own) row[at] = numbers?.[name] ?? 0;
      copied[group] = numbers;
    }
    return row;
  };
}
