// The test file that is named after each changed file, where no resolved link reaches it already.

import type { Change } from "../change/change.ts";
import { countCodeLines } from "../change/edit-set.ts";
import { bestFirst, groupBy } from "../collections.ts";
import { isTestPath, subjectOf } from "../files/classify.ts";
import { areKin } from "../languages/language.ts";
import { isImport } from "../languages/line-looks.ts";
import { folderOf } from "../languages/paths.ts";
import { wholeWord } from "../text/words.ts";
import { lineage } from "../workspace/source-file.ts";
import type { LinkSearch } from "./link-search.ts";
import type { Relation } from "./relation.ts";

const MAX_FILES = 12;
const LAYOUT = /^(src|lib|main|tests?|specs?|__tests__|unit|)$/i;

export function namesakeTests(search: LinkSearch): Relation[] {
  const { workspace, edits } = search;
  const linked = linkedPaths(search.change);
  const changed = groupBy(
    [...edits.symbols.values()].filter(
      (entry) => countCodeLines(entry) > 0 && search.kindOf(entry.symbol.file.path) === "code",
    ),
    ({ symbol }) => symbol.file.path,
  );
  const subjects = new Set([...changed.keys()].map(subjectOf));
  const bySubject = groupBy(
    [...workspace.after.files.keys()].filter((path) => subjects.has(subjectOf(path))),
    subjectOf,
  );
  return [...changed].slice(0, MAX_FILES).flatMap(([path, symbols]): Relation | [] => {
    const from = symbols[0]?.symbol;
    const language = from?.file.language;
    if (!from || !language) return [];
    const kin = (bySubject.get(subjectOf(path)) ?? []).filter((other) => areKin(workspace.languageAt(other), language));
    const [best] = bestFirst(kin.filter(isTestPath), (test) => likeness(test, path));
    if (!best || linked.has(best)) return [];
    // Of several sources with one name, the test belongs to the one whose folders it shares.
    if (kin.some((rival) => rival !== path && !isTestPath(rival) && likeness(best, rival) >= likeness(best, path)))
      return [];

    const names = symbols.flatMap(({ symbol }) => lineage(symbol).map(({ name }) => name)).slice(0, 20);
    const pattern = new RegExp(names.map(wholeWord).join("|"));
    const mention = search.places(best, names).find(({ text }) => pattern.test(text) && !isImport(text));
    const file = workspace.open(best);
    const first = file?.symbols.find(
      ({ kind, isTest, name }) => kind === "test" || isTest || (kind === "function" && /^test/i.test(name)),
    );
    const to = mention ?? first;
    return to
      ? { kind: "namesake-test", from, to, name: path.slice(path.lastIndexOf("/") + 1), confidence: mention ? 1 : 0.4 }
      : [];
  });
}

function linkedPaths({ edits, links: { fromAdded, fromRemoved, fromAround, users } }: Change): Set<string> {
  const links = [...fromAdded, ...fromRemoved, ...fromAround, ...users.flatMap((use) => use.links)];
  const edited = edits.files.map(({ change }) => change.path);
  return new Set([...edited, ...links.flatMap(({ file, target }) => [file.path, target.file.path])]);
}

/** The share of their folders' names that two paths have in common, apart from those that only lay out a project. */
function likeness(a: string, b: string): number {
  const foldersOf = (path: string) =>
    new Set(
      folderOf(path)
        .split("/")
        .filter((name) => !LAYOUT.test(name)),
    );
  const [left, right] = [foldersOf(a), foldersOf(b)];
  const shared = [...left].filter((name) => right.has(name)).length;
  return (1 + shared) / (1 + left.size + right.size - shared);
}
