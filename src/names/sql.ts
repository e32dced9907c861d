// Reads SQL wherever it is written: in files of its own, in a mapper's XML, or in the strings of any language.

import { unique } from "../collections.ts";
import type { Found } from "./found.ts";
import type { Text } from "./text.ts";

const QUOTED = String.raw`(?:[\w"\`[\]]+\.)?["\`[]?`;
const TABLE_NAME = String.raw`(?:IF (?:NOT )?EXISTS\s+|ONLY\s+)?${QUOTED}(?<table>\w+)["\`\]]?`;
const CREATE = new RegExp(String.raw`\bCREATE\s+TABLE\s+${TABLE_NAME}\s*\(`, "gi");
const ALTER = new RegExp(
  String.raw`\bALTER\s+TABLE\s+${TABLE_NAME}(?<body>[^;]{0,2000}?)(?=;|\bALTER\s+TABLE|["'\`]\s*[)\n](?!\s*(?:ADD|DROP|ALTER|RENAME))|$)`,
  "gi",
);
const DROP = new RegExp(String.raw`\bDROP\s+TABLE\s+${TABLE_NAME}`, "gi");
const ACTION =
  /\b(?<action>ADD|DROP|RENAME)\s+(?:COLUMN\s+)?(?:IF (?:NOT )?EXISTS\s+)?["`[]?(?<name>\w+)["`\]]?(?:\s+TO\s+["`[]?(?<to>\w+))?/gi;
const NO_COLUMN = /^(constraint|primary|foreign|unique|check|index|key|default|not|to|references|on)$/i;
const QUERY = /\bSELECT\b[\s\S]{0,5000}?\bFROM\b|\bINSERT\s+INTO\b|\bUPDATE\b[\s\S]{0,500}?\bSET\b|\bDELETE\s+FROM\b/i;
/** A string of any language, with those that are joined to it. */
const STRINGS =
  /"""[\s\S]*?"""|'''[\s\S]*?'''|`[^`]*`|<<[~-]?([A-Za-z_]\w*)\b[\s\S]{0,20000}?^[ \t]*\1\b|(?:"(?:\\.|[^"\\])*"\s*\+?\s*)+|'(?:\\.|[^'\\\n])*'/gm;
const SOURCE = new RegExp(
  String.raw`\b(?:FROM|JOIN|INTO|UPDATE)\s+${QUOTED}(?<table>\w+)["\`\]]?(?:\s+(?:AS\s+)?(?!(?:JOIN|LEFT|INNER|ON|WHERE|SET|FROM)\b)(?<alias>\w+))?`,
  "gi",
);
const WORD = /(?<![\w$#:@{%]|\bAS )(?:(?<qualifier>\w+)"?\."?)?(?<name>[A-Za-z_]\w*)\b(?!\(|"?\.)/gi;

/** A longer one is data. */
const MAX_STATEMENT_LENGTH = 20_000;

export interface Schema {
  tables: Found[];
  columns: Found[];
  droppedTables: Found[];
  droppedColumns: Found[];
}

export function schemaIn(text: Text): Schema {
  const schema: Schema = { tables: [], columns: [], droppedTables: [], droppedColumns: [] };
  for (const { groups: { table = "" } = {}, index, 0: opening } of text.whole.matchAll(CREATE)) {
    const items = itemsFrom(text.whole, index + opening.length);
    schema.tables.push({ name: table, line: text.lineAt(index) });
    for (const [offset, item] of items) {
      const { 1: name, 0: lead = "" } =
        /^\W*(\w+)/.exec(item.replace(/^[ \t]*--.*/gm, (note) => " ".repeat(note.length))) ?? [];
      if (name && !NO_COLUMN.test(name))
        schema.columns.push({ name, within: table, line: text.lineAt(offset + lead.length - 1) });
    }
  }
  for (const { groups: { table = "", body = "" } = {}, index, 0: whole } of text.whole.matchAll(ALTER)) {
    for (const { groups: { action = "", name = "", to } = {}, index: at } of body.matchAll(ACTION)) {
      const line = text.lineAt(index + whole.length - body.length + at);
      if (/^to$/i.test(name)) schema.droppedTables.push({ name: table, line });
      if (NO_COLUMN.test(name)) continue;
      schema[/add/i.test(action) ? "columns" : "droppedColumns"].push({ name, within: table, line });
      if (to) schema.columns.push({ name: to, within: table, line });
    }
  }
  schema.droppedTables.push(...text.find(DROP, ({ table }) => ({ name: table })));
  return schema;
}

/** The tables and columns that queries name. A column's `within` lists the tables that it may belong to. */
export function queriesIn(text: Text): { tables: Found[]; columns: Found[] } {
  const pieces = text.path.endsWith(".sql")
    ? /[^;]+/g
    : text.path.endsWith(".xml")
      ? /<(select|insert|update|delete)\b[\s\S]*?<\/\1>/g
      : STRINGS;
  const found = { tables: [] as Found[], columns: [] as Found[] };
  for (const { 0: written, index } of text.whole.matchAll(pieces)) {
    if (written.length < 16 || written.length > MAX_STATEMENT_LENGTH || !QUERY.test(written)) continue;
    const query = written.replace(/<\/?[a-z][^<>]*>|(?<=.)'[^'\n]*'(?=.)/g, (other) => " ".repeat(other.length));
    const sources = [...query.matchAll(SOURCE)].map(({ groups: { table = "", alias } = {}, index: at, 0: clause }) => ({
      table,
      alias,
      at: at + clause.indexOf(table),
    }));
    found.tables.push(
      ...sources.map(({ table, at }) => ({ name: table, line: text.lineAt(index + at), isLoose: true })),
    );
    for (const { groups: { qualifier, name = "" } = {}, index: at } of query.matchAll(WORD)) {
      const meant = sources.filter(({ table, alias }) =>
        qualifier ? qualifier === table || qualifier === alias : name !== table,
      );
      const within = unique(meant.map(({ table }) => table)).join(" ");
      if (within) found.columns.push({ name, within, line: text.lineAt(index + at), isLoose: true });
    }
  }
  return found;
}

/** What the commas separate, up to the parenthesis that closes the list, each with its offset. */
export function itemsFrom(text: string, start: number): [offset: number, item: string][] {
  const items: [number, string][] = [];
  for (
    let [at, from, depth] = [start, start, 0];
    at < Math.min(text.length, start + MAX_STATEMENT_LENGTH) && depth >= 0;
    at++
  ) {
    depth += Number(text[at] === "(") - Number(text[at] === ")");
    if (depth > 0 || (depth === 0 && text[at] !== ",")) continue;
    items.push([from, text.slice(from, at)]);
    from = at + 1;
  }
  return items;
}
