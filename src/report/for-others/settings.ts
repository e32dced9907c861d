// The settings and environment variables that the code starts or stops reading.

import type { EditedFile } from "../../change/edit-set.ts";
import { firstOfEachKey } from "../../collections.ts";
import { isSystemVariable } from "../../files/keys.ts";
import { settings } from "../../names/families/settings.ts";
import { CODE, labelOf, type Site } from "../../names/family.ts";
import type { NameSearch } from "../../names/name-search.ts";
import type { Side } from "../../workspace/trees.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { declaredBy } from "./declared.ts";
import { type Notice, noticeAt, without } from "./notice.ts";

const MOST_SOUGHT = 60;

export function settingNotices(files: EditedFile[], search: NameSearch, workspace: Workspace): Notice[] {
  const { base, head } = declaredBy(files, settings, search);
  const changed = new Set(workspace.changes.map(({ path }) => path));
  // Code may read it in a way that no pattern knows, so any mention counts.
  const isInCode = ({ name }: Site, side: Side) =>
    workspace.text.filesWith(name).some((path) => CODE.test(path) && (side === "head" || !changed.has(path))) ||
    files.some(({ [side]: file }) => file && CODE.test(file.path) && file.lines.some((line) => line.includes(name)));
  const onlyIn = (sites: Site[], others: Site[], otherSide: Side) =>
    firstOfEachKey(without(sites, others, labelOf), labelOf)
      .filter((site) => !isSystemVariable(labelOf(site)))
      .slice(0, MOST_SOUGHT)
      .filter((site) => !isInCode(site, otherSide));
  return [
    ...onlyIn(head, base, "base").map((site) => noticeAt(site, "setting-added", labelOf(site))),
    ...onlyIn(base, head, "head").map((site) => noticeAt(site, "setting-removed", labelOf(site))),
  ];
}
