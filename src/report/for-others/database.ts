// The tables and columns that a change's new migrations add, rename or drop.

import type { EditedFile } from "../../change/edit-set.ts";
import { columns, MIGRATION, tables } from "../../names/families/tables.ts";
import { type End, type Family, labelOf, type Site } from "../../names/family.ts";
import type { NameSearch } from "../../names/name-search.ts";
import { type Notice, noticeAt, without } from "./notice.ts";

/** Where a migration starts to say how it is undone: a function, a key, or a comment of goose, dbmate or Liquibase. */
const UNDOING = /^\W*(\w+\W+){0,3}(down|downgrade|rollback|reverse\w*)\s*([(:=]|$)/i;
const DOING = /^\W*(\w+\W+){0,3}(up|upgrade|forwards?\w*)\s*([(:=]|$)/i;

export function databaseNotices(files: EditedFile[], search: NameSearch): Notice[] {
  const migrations = files.filter(({ change }) => change.status === "added" && MIGRATION.test(change.path));
  const sitesOf = (family: Family, end: End) =>
    migrations.flatMap(({ change, head }) => {
      const turnAbove = (line: number) =>
        head?.lines.slice(0, line).findLast((at) => UNDOING.test(at) || DOING.test(at));
      return search.sitesIn(change.path, family, end).filter(({ line }) => !UNDOING.test(turnAbove(line) ?? ""));
    });
  const [madeTables, goneTables] = [sitesOf(tables, "declaration"), sitesOf(tables, "removal")];
  // A table that is both made and dropped is being rebuilt, or is a scratch one.
  const whole = new Set([...madeTables, ...goneTables].map(({ name }) => name.toLowerCase()));
  const ofOldTable = ({ within }: Site) => within !== undefined && !whole.has(within.toLowerCase());
  const [made, gone] = [sitesOf(columns, "declaration"), sitesOf(columns, "removal")].map((sites) =>
    sites.filter(ofOldTable),
  ) as [Site[], Site[]];
  const verbOf = ({ path, line }: Site) => {
    const above = search.text(path).between(line - 3, line);
    return above
      .match(/(?<![a-z])(rename|drop|remove|delete|add|create|alter(?=_?field))/gi)
      ?.at(-1)
      ?.toLowerCase();
  };
  const ended = (noun: "table" | "column") => (site: Site) =>
    noticeAt(site, `${noun}-${verbOf(site) === "rename" ? "renamed" : "dropped"}`, labelOf(site));
  return [
    ...without(goneTables, madeTables, labelOf).map(ended("table")),
    ...without(gone, made, labelOf).map(ended("column")),
    ...without(madeTables, goneTables, labelOf).map((site) => noticeAt(site, "table-added", site.name)),
    ...without(made, gone, labelOf)
      .filter(
        (site) =>
          !/rename|alter/.test(verbOf(site) ?? "") && !/change\(\)/.test(search.text(site.path).line(site.line)),
      )
      .map((site) => noticeAt(site, "column-added", labelOf(site))),
  ];
}
