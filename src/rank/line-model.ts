// Gives each suspect line its chance of having to change, by the fitted trees in `data/`.

import { ensure } from "../collections.ts";
import { readShipped } from "../shipped-files.ts";
import { type Described, type Forest, judgeWith } from "./forest.ts";

/** For any line, after a change to source or one to tests alone. */
export const MODEL_NAMES = ["source", "tests"] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

const judgeCache = new Map<ModelName, (described: Described) => number>();

export function judgeBy(name: ModelName): (described: Described) => number {
  return ensure(judgeCache, name, () => judgeWith(JSON.parse(textOfModel(name)) as Forest));
}

export function textOfModel(name: ModelName): string {
  return readShipped(`data/models/${name}.json`).toString();
}
