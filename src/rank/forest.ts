// Evaluates boosted decision trees. `npm run bench:fit` grows them.

/** A leaf's value, or a question: is this feature at most that threshold? If so the first branch holds. */
export type Tree = number | [feature: number, threshold: number, atMost: Tree, above: Tree];

export interface Forest {
  /** Each is "group.name". */
  features: string[];
  trees: Tree[];
}

/** Numbers by group and name. One that is absent counts as 0. */
export type Described = Record<string, object | undefined>;

/** Gives the probability that the forest assigns to a thing so described. */
export function judgeWith({ features, trees }: Forest): (described: Described) => number {
  const columns = features.map((feature) => feature.split(".") as [string, string]);
  const row = new Float64Array(columns.length);
  return (described) => {
    for (const [at, [group, name]] of columns.entries())
      row[at] = (described[group] as Record<string, number> | undefined)?.[name] ?? 0;
    let logOdds = 0;
    for (let node of trees) {
      while (typeof node !== "number") node = (row[node[0]] as number) <= node[1] ? node[2] : node[3];
      logOdds += node;
    }
    return 1 / (1 + Math.exp(-logOdds));
  };
}
