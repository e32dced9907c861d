// The check for a list that named every member of a set, and lacks one that the change adds.

import { firstOfEachKey } from "../collections.ts";
import type { Check, Lead } from "./lead.ts";
import { placeKey } from "./lead.ts";
import { gapsInCacheKeys } from "./lists/cache-keys.ts";
import { gapsInContainers } from "./lists/containers.ts";
import { grownSets } from "./lists/grown-sets.ts";
import { gapsInNamedLists } from "./lists/named-lists.ts";
import { gapsInShipLists } from "./lists/ship-lists.ts";

/** Each costs a search of the repository. */
const MOST_SETS = 200;

export const incompleteLists: Check = ({ edits }, workspace) =>
  workspace.meter.spend("lists", () => {
    const gaps = [
      ...edits.files.flatMap((edited) => gapsInCacheKeys(edited, workspace)),
      ...edits.files.flatMap((edited) => gapsInContainers(edited, workspace)),
      ...grownSets(edits, workspace)
        .slice(0, MOST_SETS)
        .flatMap((set) => gapsInNamedLists(set, edits, workspace)),
      ...gapsInShipLists(edits, workspace),
    ];
    return firstOfEachKey(gaps, placeKey).map(
      ({ of, ...gap }): Lead => ({ kind: "missing-sibling", rule: `list-of-${of}`, ...gap }),
    );
  });
