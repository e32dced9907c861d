// Words what a change does for others, in one short line for each topic.

import type { Effect } from "../change/effects.ts";
import { groupBy } from "../collections.ts";
import type { NoticeKind } from "../report/for-others/notice.ts";
import type { ResultNotice } from "../report/result.ts";
import { clip, firstFew, plural } from "../text/wording.ts";
import { wordEffects } from "./effect-wording.ts";
import { codeSpan } from "./markup.ts";

const LONGEST_NAME = 70;

/** What stands before one name, and before several. With neither, each name starts a clause of its own. */
const WORDS: Record<NoticeKind, [topic: string, one?: string, several?: string]> = {
  "table-dropped": ["Database", "drops the table", "drops the tables"],
  "column-dropped": ["Database", "drops the column", "drops the columns"],
  "table-renamed": ["Database", "renames the table", "renames the tables"],
  "column-renamed": ["Database", "renames the column", "renames the columns"],
  "column-altered": ["Database", "alters the column", "alters the columns"],
  "table-added": ["Database", "adds the table", "adds the tables"],
  "column-added": ["Database", "adds the column", "adds the columns"],
  "migration-added": ["Database", "adds the migration", "adds the migrations"],
  "migration-edited": ["Database", "edits the migration", "edits the migrations"],
  "migration-removed": ["Database", "removes the migration", "removes the migrations"],
  "guard-changed": ["Guards"],
  "route-removed": ["Routes", "removes"],
  "route-added": ["Routes", "adds"],
  "setting-added": ["Settings", "now reads"],
  "setting-removed": ["Settings", "no longer reads"],
  "dependency-added": ["Dependencies", "adds"],
  "dependency-removed": ["Dependencies", "removes"],
  "dependency-replaced": ["Dependencies", "replaces"],
  "dependency-restored": ["Dependencies", "no longer replaces"],
  "dependency-changed": ["Dependencies", "takes"],
  "dependency-updated": ["Dependencies"],
  "signature-changed": ["Signatures"],
};

interface Style {
  /** Sets repository text off from the words round it, and makes it safe. `notice` is given with its own name, for a link. */
  quote?(text: string, notice?: ResultNotice): string;
  /** How many names of one kind are given before "and 3 more". */
  most?: number;
}

/** As in `{ topic: "Database", text: "drops the column `orders.coupon`" }`. All but what `quote` gives is plain words. */
export function wordForOthers(
  notices: ResultNotice[],
  { quote = (text) => codeSpan(text), most = 3 }: Style = {},
): { topic: string; text: string }[] {
  const short = (text: string, notice?: ResultNotice) => quote(clip(text, LONGEST_NAME), notice);
  const clauses = [...groupBy(notices, ({ kind }) => kind)].flatMap(([kind, alike]) => {
    // A later release may have saved a kind that this one does not know.
    if (!Object.hasOwn(WORDS, kind)) return [];
    const [topic, one, several = one] = WORDS[kind as NoticeKind];
    if (kind === "dependency-updated")
      return { topic, text: `changes the required version of ${plural(alike.length, "other package")}` };
    const items = alike.map((notice) =>
      [short(notice.name, notice), detailOf(notice, short)].filter(Boolean).join(" "),
    );
    const rest = items.length > most ? [`and ${items.length - most} more`] : [];
    const text = one
      ? `${items.length > 1 ? several : one} ${firstFew(items, most)}`
      : [...items.slice(0, most), ...rest].join("; ");
    return { topic, text };
  });
  return Array.from(
    groupBy(clauses, ({ topic }) => topic),
    ([topic, own]) => ({ topic, text: own.map(({ text }) => text).join("; ") }),
  );
}

function detailOf(
  { kind, gained = [], lost = [], effects = [], calls }: ResultNotice,
  quote: (text: string) => string,
) {
  const [gains, losses] = [gained, lost].map((texts) =>
    firstFew(
      texts.map((text) => quote(text)),
      2,
    ),
  );
  if (kind === "route-added") return gains && `(with ${gains})`;
  if (kind === "dependency-replaced") return `with ${gains}`;
  if (kind === "dependency-changed") return `from ${losses} to ${gains}`;
  // The difference lies in the part that is cut off.
  if (kind === "guard-changed" && gains === losses) return `changes ${gains}`;
  if (kind === "guard-changed")
    return [losses && `loses ${losses}`, gains && `gains ${gains}`].filter(Boolean).join(" and ");
  return calls && `${wordEffects(effects as Effect[], (name) => quote(name))} (${callsOf(calls)})`;
}

/** A search may miss a call, so it speaks only of those that are known. One that is left may need no edit, so is no news. */
function callsOf({ found, edited }: NonNullable<ResultNotice["calls"]>): string {
  const calls = `${plural(found, "known call")} outside tests`;
  return edited < found ? calls : `${calls}, ${found > 1 ? "all " : ""}edited`;
}
