// The tables and columns that a change's new migrations add, alter, rename or drop. Any other migration is named.

import { posix } from "node:path";
import type { EditedFile } from "../../change/edit-set.ts";
import { wordsOf } from "../../files/keys.ts";
import { columns, tables } from "../../names/families/tables.ts";
import { type End, type Family, labelOf, type Site } from "../../names/family.ts";
import type { NameSearch } from "../../names/name-search.ts";
import { isMigration, MAY_BE_MIGRATION } from "../../repo/file-kinds.ts";
import { type Notice, noticeAt, without } from "./notice.ts";

/** Where a migration starts to say how it is undone: a function, a key, or a comment of goose, dbmate or Liquibase. */
const UNDOING = /^\W*(\w+\W+){0,3}(down|downgrade|rollback|reverse\w*)\s*([(:=]|$)/i;
const DOING = /^\W*(\w+\W+){0,3}(up|upgrade|forwards?\w*)\s*([(:=]|$)/i;

const VERB = /\b(rename|drop|remove|delete|add|create|alter(?= field))\b/g;

const UNDOING_FILE = /(^|[/._])down\.sql$/;
/** Where each migration is a folder, its file has a name such as these. */
const UNNAMED_FILE = /^(up|migration)\.\w+$/;

export function databaseNotices(files: EditedFile[], search: NameSearch): Notice[] {
  const read = schemaNotices(files, search);
  const unread = files.filter(
    ({ change: { path } }) => isMigration(path) && !UNDOING_FILE.test(path) && !read.some((one) => one.path === path),
  );
  return [...read, ...unread.map(migrationNotice)];
}

function migrationNotice({ change: { path, status } }: EditedFile): Notice {
  const name = posix.basename(UNNAMED_FILE.test(posix.basename(path)) ? posix.dirname(path) : path);
  if (status === "deleted") return noticeAt({ path, side: "base", line: 1 }, "migration-removed", name);
  return noticeAt({ path, side: "head", line: 1 }, status === "added" ? "migration-added" : "migration-edited", name);
}

function schemaNotices(files: EditedFile[], search: NameSearch): Notice[] {
  const migrations = files.filter(({ change }) => change.status === "added" && MAY_BE_MIGRATION.test(change.path));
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
    const above = wordsOf(search.text(path).between(line - 3, line)).join(" ");
    return above.match(VERB)?.at(-1);
  };
  const isNew = (site: Site) => verbOf(site) !== "rename";
  const isAltered = (site: Site) =>
    verbOf(site) === "alter" || /change\(\)/.test(search.text(site.path).line(site.line));
  const ended = (noun: "table" | "column") => (site: Site) =>
    noticeAt(site, `${noun}-${verbOf(site) === "rename" ? "renamed" : "dropped"}`, labelOf(site));
  return [
    ...without(goneTables, madeTables, labelOf).map(ended("table")),
    ...without(gone, made, labelOf).map(ended("column")),
    ...without(madeTables, goneTables, labelOf)
      .filter(isNew)
      .map((site) => noticeAt(site, "table-added", site.name)),
    ...without(made, gone, labelOf)
      .filter(isNew)
      .map((site) => noticeAt(site, isAltered(site) ? "column-altered" : "column-added", labelOf(site))),
  ];
}
