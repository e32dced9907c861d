// Tables and columns: declared by models, schemas and migrations, and named by SQL and by the calls of an ORM.

import { ensure } from "../../collections.ts";
import { spellingsOf } from "../../files/keys.ts";
import { MAY_BE_MIGRATION } from "../../repo/file-kinds.ts";
import { CODE, type End, type Family, fold, foldSingular, type Reader, SCRIPT } from "../family.ts";
import type { Found } from "../found.ts";
import { ormKeysIn } from "../orm-calls.ts";
import { queriesIn, type Schema, schemaIn } from "../sql.ts";
import { matching, type Text } from "../text.ts";

const SEEDS = /(seeds?|data|fixtures?)[\w-]*\.sql$/;
const WITH_SQL = new RegExp(`${CODE.source}|\\.(sql|xml)$`);
const LIKELY_SQL = new RegExp(`\\.sql$|[mM]igrat.*${CODE.source}`);
const QUERY_WORDS = ["SELECT", "INSERT", "UPDATE", "DELETE", "select", "insert"];

/** Most code says "table" for other reasons, so in lower case it counts only where SQL is likely. */
function fromSql(end: End, part: keyof Schema): Reader[] {
  const read = (text: Text) => past(text, schemaIn(text)[part]);
  return [
    { end, files: WITH_SQL, needs: ["TABLE", "varchar"], read },
    { end, files: LIKELY_SQL, needs: ["table", "Table"], read },
  ];
}

function fromPattern(end: End, files: RegExp, needs: string[] | undefined, pattern: RegExp, table?: RegExp): Reader {
  const read = (text: Text) =>
    text.find(pattern, ({ within }, line) => {
      const holder = within ?? (table && text.under(line, table));
      // What a migration does to undo itself is not what the schema becomes.
      const isUndoing = text.under(line, /\b([dD]own|downgrade)\b/) !== undefined;
      return isUndoing || (table && !holder) ? [] : { within: holder };
    });
  return { end, files, needs, read: (text) => past(text, read(text)) };
}

function fromModel(files: RegExp, needs: string[] | undefined, pattern: RegExp, model: RegExp): Reader {
  const tableAt = (text: Text, opener: number) => {
    const body = `${text.between(opener - 4, opener - 1).match(/^@.*/gm)}\n${text.between(opener, text.blockEnd(opener))}`;
    return /(?:__tablename__|db_table|@@map|@Table)\W+(?:name = ")?(\w+)/.exec(body)?.[1] ?? "";
  };
  const read = (text: Text) => {
    const known = new Map<number, string>();
    return text.find(pattern, (_, line) => {
      if (/@(Transient|OneToMany|ManyToMany)\b[^;]*$/.test(text.between(line - 4, line - 1))) return [];
      const [opener = 0] = text.parents(line);
      const within = model.exec(text.line(opener))?.[1];
      if (!within) return [];
      return {
        within,
        isModel: true,
        table: ensure(known, opener, () => tableAt(text, opener)),
        lastLine: text.blockEnd(line),
      };
    });
  };
  return { end: "declaration", files, needs, read };
}

function past(text: Text, found: Found[]): Found[] {
  return /[._]down\.sql$|(^|\/)down\.sql$/.test(text.path)
    ? []
    : found.map((one) => ({ ...one, isHistory: MAY_BE_MIGRATION.test(text.path), isMinor: SEEDS.test(text.path) }));
}

const RAILS_TABLE = /\b(?:create|change)_table[ (][:"'](\w+)/;
const LARAVEL_TABLE = /Schema::(?:create|table)\(['"](\w+)/;

export const columns: Family = {
  noun: "column",
  verb: "uses",
  chance: { declaration: 0.5, use: 0.5 },
  readers: [
    ...fromSql("declaration", "columns"),
    ...fromSql("removal", "droppedColumns"),
    fromModel(
      /\.prisma$/,
      undefined,
      /^ +(?<name>\w+) +(?:String|Int|BigInt|Boolean|DateTime|Json|Decimal|Float|Bytes)\b/gm,
      /^model (\w+)/,
    ),
    fromModel(
      /\.py$/,
      ["ForeignKey", "CharField", "Column", "mapped_column"],
      /^ {4}(?<name>\w+)(?:: .*?)? = (?:models\.(?!Manager|ManyToMany)\w+|(?:\w+\.)?(?:Column|mapped_column))\(/gm,
      /^class (\w+)/,
    ),
    fromModel(/\.py$/, ["SQLModel"], /^ {4}(?<name>\w+): (?!.*Relationship\()/gm, /^class (\w+)\(.*table=True/),
    fromModel(
      /\.(java|kt)$/,
      ["Entity", "MappedSuperclass"],
      /^[ \t]+(?:private (?!static|final)[\w.]+ |va[lr] )(?<name>\w+)(?=[;:]| =)/gm,
      /\bclass (\w+)/,
    ),
    fromPattern(
      "declaration",
      /\.rb$/,
      ["create_table", "change_table"],
      /^[ \t]*t\.(?!index|remove|check|foreign|rename|change)\w+[ (][:"'](?<name>\w+)/gm,
      RAILS_TABLE,
    ),
    fromPattern(
      "declaration",
      /\.(rb|py)$/,
      ["add_column"],
      /\badd_column[ (]\s*[:"'](?<within>\w+)["']?,\s*(?:sa\.Column\()?[:"'](?<name>\w+)/g,
    ),
    fromPattern(
      "removal",
      /\.(rb|py)$/,
      ["remove_column", "rename_column", "drop_column"],
      /\b(?:remove|rename|drop)_column[ (][:"'](?<within>\w+)["']?, [:"'](?<name>\w+)/g,
    ),
    fromPattern(
      "declaration",
      /\.rb$/,
      ["rename_column"],
      /\brename_column[ (][:"'](?<within>\w+)["']?, [:"']\w+["']?, [:"'](?<name>\w+)/g,
    ),
    fromPattern("declaration", /\.py$/, ["create_table"], /\bsa\.Column\(["'](?<name>\w+)/g, /create_table\(["'](\w+)/),
    fromPattern(
      "declaration",
      /\.py$/,
      ["AddField", "RenameField"],
      /\b(?:Add|Alter|Rename)Field\(\s*model_name=["'](?<within>\w+)["'],\s*(?:old_name=["']\w+["'],\s*new_)?name=["'](?<name>\w+)/g,
    ),
    fromPattern(
      "removal",
      /\.py$/,
      ["RemoveField", "RenameField"],
      /\b(?:Remove|Rename)Field\(\s*model_name=["'](?<within>\w+)["'],\s*(?:old_)?name=["'](?<name>\w+)/g,
    ),
    fromPattern(
      "declaration",
      /\.php$/,
      ["Schema"],
      /\$table->(?:(?!drop|index|unique|primary|foreign\(|rename)\w+\(|renameColumn\(['"]\w+['"], )['"](?<name>\w+)/g,
      LARAVEL_TABLE,
    ),
    fromPattern(
      "removal",
      /\.php$/,
      ["dropColumn", "renameColumn"],
      /->(?:drop|rename)Column\(\[?['"](?<name>\w+)/g,
      LARAVEL_TABLE,
    ),
    fromPattern(
      "declaration",
      SCRIPT,
      ["addColumn"],
      /\.addColumn\(\s*["'](?<within>\w+)["'],\s*["'](?<name>\w+)["'],\s*(?:\{|Sequelize|DataTypes)/g,
    ),
    fromPattern("removal", SCRIPT, ["removeColumn"], /\.removeColumn\(\s*["'](?<within>\w+)["'],\s*["'](?<name>\w+)/g),
    fromPattern(
      "declaration",
      /\.cs$/,
      ["AddColumn"],
      /\.AddColumn<.*>\(\s*name: "(?<name>\w+)",\s*table: "(?<within>\w+)/g,
    ),
    fromPattern(
      "declaration",
      /\.cs$/,
      ["RenameColumn"],
      /\.RenameColumn\(\s*name: "\w+",\s*table: "(?<within>\w+)",\s*newName: "(?<name>\w+)/g,
    ),
    fromPattern(
      "removal",
      /\.cs$/,
      ["DropColumn", "RenameColumn"],
      /\.(?:Drop|Rename)Column\(\s*name: "(?<name>\w+)",\s*table: "(?<within>\w+)/g,
    ),
    { end: "use", files: WITH_SQL, needs: QUERY_WORDS, read: (text) => past(text, queriesIn(text).columns) },
    { end: "use", files: CODE, read: (text) => past(text, ormKeysIn(text)) },
  ],
  keyOf: ({ name }) => fold(name),
  searchWords: ({ name }) => spellingsOf(name),
  fit({ within = "", table: named = "", path }, use) {
    const own = [within, named].filter(Boolean).map(foldSingular);
    // Django puts its app's name before a table's.
    const isMeant = (table: string) =>
      own.includes(foldSingular(table)) ||
      (path.endsWith(".py") && own.includes(foldSingular(table.replace(/^[a-z]+_/, ""))));
    const tables = use.within?.split(" ") ?? [];
    return tables.some(isMeant) ? (tables.length === 1 ? 1 : 0.8) : 0;
  },
  isObvious: ({ name }) => name === "id",
  labelOf: ({ within, name }) => `${within?.split(" ")[0]}.${name}`,
};

export const tables: Family = {
  noun: "table",
  verb: "uses",
  chance: { declaration: 0.15, use: 0.3 },
  readers: [
    ...fromSql("declaration", "tables"),
    ...fromSql("removal", "droppedTables"),
    { end: "declaration", files: /\.prisma$/, read: matching(/@@map\("(?<name>\w+)/g, { isModel: true }) },
    {
      end: "declaration",
      files: /\.py$/,
      needs: ["__tablename__"],
      read: matching(/__tablename__ = ["'](?<name>\w+)/g, { isModel: true }),
    },
    fromPattern(
      "declaration",
      /\.(rb|py|php)$/,
      ["create_table", "rename_table", "Schema"],
      /(?:\bcreate_table[ (]\s*|Schema::create\(|(?:\brename_table[ (]|Schema::rename\()[:"']\w+["']?, )[:"'](?<name>\w+)/g,
    ),
    fromPattern(
      "removal",
      /\.(rb|py|php)$/,
      ["drop_table", "rename_table", "dropIfExists"],
      /(?:\b(?:drop|rename)_table[ (]\s*|Schema::drop\w*\()[:"'](?<name>\w+)/g,
    ),
    fromPattern(
      "declaration",
      CODE,
      ["createTable", "CreateTable", "CreateModel"],
      /\.(?:[cC]reateTable|CreateModel)\(\s*(?:name(?:: |=))?["'](?<name>\w+)/g,
    ),
    fromPattern(
      "removal",
      CODE,
      ["dropTable", "DropTable", "DeleteModel"],
      /\.(?:[dD]ropTable|DeleteModel)\(\s*(?:name(?:: |=))?["'](?<name>\w+)/g,
    ),
    { end: "use", files: WITH_SQL, needs: QUERY_WORDS, read: (text) => past(text, queriesIn(text).tables) },
  ],
  keyOf: ({ name }) => name.toLowerCase(),
};
