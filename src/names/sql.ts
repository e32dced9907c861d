// Reads SQL wherever it is written: in files of its own, in a mapper's XML, or in the strings of any language.

import { unique } from "../collections.ts";
import { placedItemsOf } from "../text/items.ts";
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
const RENAMED_TABLE = new RegExp(String.raw`\bRENAME\s+TO\s+${TABLE_NAME}`, "i");
const COMMENT_LINE = /^[ \t]*--.*/gm;
/** Comments and values. Other quotes go alone, since they may be those of the language that holds the statement. */
const NO_STRUCTURE = /--(?:(?!\\n).)*|\/\*[\s\S]*?\*\/|'(?<=\b(?:DEFAULT|COMMENT) +')(?:''|[^'\n])*'|["'`]|\\n/gi;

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
  const sql = text.whole.replace(COMMENT_LINE, blank);
  const creations = [...sql.matchAll(CREATE)];
  for (const [at, { groups: { table = "" } = {}, index, 0: opening }] of creations.entries()) {
    const start = index + opening.length - 1;
    const end = Math.min(start + MAX_STATEMENT_LENGTH, creations[at + 1]?.index ?? Infinity);
    schema.tables.push({ name: table, line: text.lineAt(index) });
    for (const { offset, text: item } of placedItemsOf(sql.slice(start, end).replace(NO_STRUCTURE, blank))) {
      const { 1: name, 0: lead = "" } = /^\W*(\w+)/.exec(item) ?? [];
      if (name && !NO_COLUMN.test(name))
        schema.columns.push({ name, within: table, line: text.lineAt(start + offset + lead.length - 1) });
    }
  }
  for (const { groups: { table = "", body = "" } = {}, index, 0: whole } of sql.matchAll(ALTER)) {
    for (const { groups: { action = "", name = "", to } = {}, index: at } of body.matchAll(ACTION)) {
      const line = text.lineAt(index + whole.length - body.length + at);
      const newName = /^to$/i.test(name) && RENAMED_TABLE.exec(body)?.groups?.table;
      if (newName) {
        schema.droppedTables.push({ name: table, line });
        schema.tables.push({ name: newName, line });
      }
      if (NO_COLUMN.test(name)) continue;
      schema[/add/i.test(action) ? "columns" : "droppedColumns"].push({ name, within: table, line });
      if (to) schema.columns.push({ name: to, within: table, line });
    }
  }
  const isLive = (line: number) => !text.line(line).match(COMMENT_LINE);
  schema.droppedTables.push(...text.find(DROP, ({ table }, line) => (isLive(line) ? { name: table } : [])));
  return schema;
}

function blank(text: string): string {
  return " ".repeat(text.length);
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
    const query = written.replace(/<\/?[a-z][^<>]*>|(?<=.)'[^'\n]*'(?=.)/g, blank);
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
