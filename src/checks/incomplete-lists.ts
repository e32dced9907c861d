// The check for a list that named every member of a set, and lacks one that the change adds.

import { firstOfEachKey } from "../collections.ts";
import { placeKey } from "../workspace/source-file.ts";
import { incompleteCacheKeys } from "./incomplete-lists/cache-keys.ts";
import { incompleteContainers } from "./incomplete-lists/containers.ts";
import { grownSets } from "./incomplete-lists/grown-sets.ts";
import { incompleteNamedLists } from "./incomplete-lists/named-lists.ts";
import { incompleteShipLists } from "./incomplete-lists/ship-lists.ts";
import type { Check, Lead } from "./lead.ts";

/** Each costs a search of the repository. */
const MOST_SETS = 200;

export const incompleteLists: Check = ({ edits }, workspace) =>
  workspace.meter.spend("lists", () => {
    const incomplete = [
      ...edits.files.flatMap((edited) => incompleteCacheKeys(edited, workspace)),
      ...edits.files.flatMap((edited) => incompleteContainers(edited, workspace)),
      ...grownSets(edits, workspace)
        .slice(0, MOST_SETS)
        .flatMap((set) => incompleteNamedLists(set, edits, workspace)),
      ...incompleteShipLists(edits, workspace),
    ];
    return firstOfEachKey(incomplete, placeKey).map(
      ({ of, ...list }): Lead => ({ kind: "missing-sibling", rule: `list-of-${of}`, ...list }),
    );
  });
