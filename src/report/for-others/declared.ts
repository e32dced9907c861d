// The names of one family that the changed files declare, before and after.

import type { EditedFile } from "../../change/edit-set.ts";
import type { Family, Site } from "../../names/family.ts";
import type { NameSearch } from "../../names/name-search.ts";
import type { Side } from "../../workspace/trees.ts";

export function declaredBy(files: EditedFile[], family: Family, search: NameSearch): Record<Side, Site[]> {
  const on = (side: Side) =>
    files.flatMap(({ [side]: file }) =>
      file ? search.sitesIn(file.path, family, "declaration", side).filter(({ line }) => !file.isTestAt(line)) : [],
    );
  return { base: on("base"), head: on("head") };
}
