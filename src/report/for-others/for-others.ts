// What a change does to the things that other people rely on: the database, routes, settings, packages and signatures.
// It needs nothing of the halo. A reader of names may miss a form, so a notice says what is there, and never "none".

import { firstOfEachKey } from "../../collections.ts";
import { classify } from "../../files/classify.ts";
import type { CheckedChange } from "../../leads/checked-change.ts";
import { NameSearch } from "../../names/name-search.ts";
import type { ResultNotice } from "../result.ts";
import { databaseNotices } from "./database.ts";
import { dependencyNotices } from "./dependencies.ts";
import { NOTICE_KINDS, type Notice } from "./notice.ts";
import { routeNotices } from "./routes.ts";
import { settingNotices } from "./settings.ts";
import { signatureNotices } from "./signatures.ts";

const MOST_NOTICES = 300;

export function forOthersOf({ change, workspace, masker }: CheckedChange): ResultNotice[] {
  const isProduct = (path: string) => classify(path).kind !== "test" && !classify(path).isSample;
  const files = change.edits.files.filter(({ change: { path }, substance }) => substance.length > 0 && isProduct(path));
  // A search of its own, so that the answer is the same whether or not a halo has spent the change's.
  const search = new NameSearch(workspace);
  const named = [
    ...databaseNotices(files, search),
    ...settingNotices(files, search, workspace),
    ...dependencyNotices(files, search),
  ];
  const all = [
    // A file that is left unread would seem to have lost all its names.
    ...(search.isExhausted ? [] : named),
    ...routeNotices(files, change.names),
    ...signatureNotices(change).filter(({ path }) => isProduct(path)),
  ];
  const mask = (text: string) => masker.text(text);
  const masked = ({ name, gained, lost, effects, ...rest }: Notice): Notice => ({
    name: mask(name),
    ...rest,
    ...(gained && { gained: gained.map(mask) }),
    ...(lost && { lost: lost.map(mask) }),
    ...(effects && { effects: effects.map(({ kind, name }) => ({ kind, ...(name && { name: mask(name) }) })) }),
  });
  return firstOfEachKey(all, ({ kind, name }) => `${kind} ${name}`)
    .sort((a, b) => NOTICE_KINDS.indexOf(a.kind) - NOTICE_KINDS.indexOf(b.kind))
    .slice(0, MOST_NOTICES)
    .map(masked);
}
