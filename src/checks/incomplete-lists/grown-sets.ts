// Gathers the sets that a change adds to. Those that no text writes out are found here: a folder's files, a type's heirs
// and a module's exports.

import type { EditedFile, EditSet } from "../../change/edit-set.ts";
import { groupBy, unique } from "../../collections.ts";
import { isTestPath } from "../../files/classify.ts";
import { folderOf, stemOf } from "../../languages/paths.ts";
import { fold } from "../../names/family.ts";
import { headName } from "../../syntax/facts.ts";
import type { CodeSymbol, SourceFile } from "../../workspace/source-file.ts";
import { isConstructor } from "../../workspace/symbols.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { setsInFile } from "./declared-sets.ts";
import { basesOf, type GrownSet, MOST_NEW_FILES } from "./set.ts";
import { settingsRead } from "./settings.ts";

const LEAST_MEMBERS = 2;
/** A type that more files name has too many users to look among for its heirs. */
const MOST_FILES_WITH_BASE = 20;
const NAME = /^[A-Za-z_][\w./-]{0,79}$/;
/** These files hold a folder together, and are none of its members. */
const FOLDER_FILE = /^(index|__init__|mod|base)$/;

export function grownSets({ files }: EditSet, workspace: Workspace): GrownSet[] {
  const newPaths = new Set(workspace.changes.flatMap(({ path, status }) => (status === "added" ? path : [])));
  const sets = files.flatMap((edited) => {
    const { head } = edited;
    if (!head || isTestPath(head.path) || !workspace.isKeptByHand(head.path)) return [];
    if (newPaths.has(head.path) && newPaths.size > MOST_NEW_FILES) return [];
    const own = newPaths.has(head.path)
      ? [...setsRoundFile(head, newPaths, workspace), ...heirsElsewhere(head, newPaths, workspace)]
      : [...setsInFile(edited, head, workspace), ...exportsOf(edited, head)];
    return [...own, ...settingsRead(edited, head, workspace)];
  });
  return sets.filter(({ members, added }) => {
    const names = [...members, ...added];
    const areNames = names.every((name) => NAME.test(name)) && unique(names).length === names.length;
    return areNames && added.length > 0 && members.length >= LEAST_MEMBERS;
  });
}

/** Its folder's files, and those of them that name what it extends. */
function setsRoundFile(file: SourceFile, newPaths: Set<string>, workspace: Workspace): GrownSet[] {
  const folder = folderOf(file.path);
  const endingOf = (path: string) => path.slice(path.lastIndexOf(stemOf(path)) + stemOf(path).length);
  const others = [...workspace.after.files.keys()]
    .filter((path) => folderOf(path) === folder && endingOf(path) === endingOf(file.path))
    .filter((path) => !isTestPath(path) && !FOLDER_FILE.test(stemOf(path)));
  const setOf = (paths: string[], detail = ""): GrownSet => ({
    of: "files",
    description: `${endingOf(file.path)} files in ${folder || "."}/${detail}`.trim(),
    members: paths.filter((path) => !newPaths.has(path)).map(stemOf),
    added: paths.includes(file.path) ? [stemOf(file.path)] : [],
    cause: { file, line: 1 },
  });
  const bases = unique(file.scopesWithBases().flatMap((scope) => scope.bases.flatMap((base) => headName(base) || [])));
  const isHeir = (base: string) => (path: string) =>
    workspace.mentions(base).has(path) && fold(stemOf(path)) !== fold(base);
  return [setOf(others), ...bases.map((base) => setOf(others.filter(isHeir(base)), ` that build on ${base}`))];
}

/** For each type that a new file's class builds on, the classes in any folder that do so too. */
function heirsElsewhere(file: SourceFile, newPaths: Set<string>, workspace: Workspace): GrownSet[] {
  return file.symbols.flatMap((heir) =>
    (heir.abstract || heir.parent?.kind === "class" ? [] : basesOf(heir)).flatMap((base): GrownSet[] => {
      const paths = workspace
        .kinMentioning(base, file.language)
        .filter((path) => !isTestPath(path) && !newPaths.has(path));
      const others =
        paths.length > MOST_FILES_WITH_BASE ? [] : paths.flatMap((path) => workspace.open(path)?.symbols ?? []);
      const members = others
        .filter((other) => !other.abstract && basesOf(other).includes(base))
        .map(({ name }) => name);
      const isComplete = paths.every((path) => workspace.isOpen(path));
      const set = { description: `subtypes of ${base}`, members, added: [heir.name], cause: heir };
      return isComplete ? [{ of: "files", ...set }] : [];
    }),
  );
}

/** A module's public names, and each class's methods that an heir may override. */
function exportsOf({ base }: EditedFile, file: SourceFile): GrownSet[] {
  const isMethod = (one: CodeSymbol) =>
    one.parent?.kind === "class" &&
    one.kind === "function" &&
    !one.abstract &&
    !isConstructor(one) &&
    one.name !== one.parent.name &&
    !/\b(private|static|final)\b/.test(one.file.line(one.line));
  const isPublic = (one: CodeSymbol) =>
    !one.name.startsWith("_") && (one.parent ? isMethod(one) : !one.unexported && one.kind !== "alias");
  const byOwner = (version?: SourceFile) =>
    groupBy(version?.symbols.filter(isPublic) ?? [], ({ parent }) => parent?.name);
  const old = byOwner(base);
  return [...byOwner(file)].flatMap(([owner, symbols]): GrownSet[] => {
    const members = unique(old.get(owner)?.map(({ name }) => name) ?? []);
    const newcomers = symbols.filter(({ name }) => !members.includes(name));
    const [cause, added] = [newcomers[0], unique(newcomers.map(({ name }) => name))];
    // Where a name goes too, the new one may be its new spelling.
    if (!cause || members.some((member) => !symbols.some(({ name }) => name === member))) return [];
    const description = `public ${owner ? `methods of ${owner} in` : "names of"} ${file.path}`;
    return [{ of: owner ? "methods" : "exports", description, owner, members, added, cause }];
  });
}
