// The fields of models that a change adds, alters or removes with no migration.

import type { Change } from "../../change/change.ts";
import { firstOfEachKey } from "../../collections.ts";
import { classify } from "../../files/classify.ts";
import { columns } from "../../names/families/tables.ts";
import { keyOf, type Misfit, type Names, type Site, titleOf } from "../../names/family.ts";
import { MAY_BE_MIGRATION } from "../../repo/file-kinds.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The parts of a field's declaration that the database knows of. */
const STORAGE = /\w+Field\b|\b(null|nullable|unique|max_length)=\w+|(?<=^ +\w+ +)[A-Z]\w+\??|@(db\.\S+|unique)/g;

/** Only where the project's migrations are known to keep this model's table. */
export function missingMigrations({ names: { search, edited, ended } }: Change, workspace: Workspace): Misfit[] {
  const isField = ({ family, isModel }: Site) => family === columns && isModel;
  const added = edited.filter(({ site, isNew }) => isField(site) && isNew).map(({ site }) => site);
  const retyped = edited
    .filter(({ site, isNew }) => isField(site) && !isNew)
    .map(({ site }) => site)
    .filter((site) => /\.prisma$|models/.test(site.path) && isStoredOtherwise(site, search));
  const fields = [...added, ...retyped, ...ended.filter(isField)];
  const migrates = (path: string) => MAY_BE_MIGRATION.test(path) && classify(path).format !== "doc";
  if (fields.length === 0 || workspace.changes.some(({ path }) => migrates(path))) return [];
  const history = search.declarations(columns).filter(({ isHistory }) => isHistory);
  const isKept = (field: Site) => history.some((past) => search.fit(field, { ...past, name: field.name, line: 0 }) > 0);
  const isMigrated = (field: Site) =>
    history.some((past) => keyOf(past) === keyOf(field) && search.fit(field, past) > 0);
  return firstOfEachKey(
    fields.filter((field) => isKept(field) && !(added.includes(field) && isMigrated(field))),
    ({ within }) => within,
  ).map((at) => {
    const verb = at.side === "base" ? "removes" : added.includes(at) ? "adds" : "alters";
    return { site: at, message: `${verb} the ${titleOf(at)}, and the change has no migration` };
  });
}

function isStoredOtherwise(field: Site, names: Names): boolean {
  const earlier = names
    .sitesIn(field.path, columns, "declaration", "base")
    .find(({ name, within }) => name === field.name && within === field.within);
  const storageOf = ({ path, side, line, lastLine = line }: Site) =>
    String(names.text(path, side).between(line, lastLine).match(STORAGE));
  return earlier !== undefined && storageOf(earlier) !== storageOf(field);
}
