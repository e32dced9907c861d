// The check for SQL that the change writes or edits, whose placeholders and arguments, or columns and values, differ.

import type { EditedFile } from "../change/edit-set.ts";
import { unique } from "../collections.ts";
import { nodesOf, type Tree } from "../syntax/tree.ts";
import { placedItemsOf } from "../text/items.ts";
import { linesFrom } from "../text/lines.ts";
import { plural } from "../text/wording.ts";
import { type Check, type Lead, POSSIBLE_BREAK } from "./lead.ts";
import { type Passed, statementsAt } from "./sql-arguments/sql-calls.ts";

const HAS_SQL =
  /\b(insert\s+(\w+\s+){0,2}into|delete\s+from|update\s+\S+\s+set|select\s[^;]{0,999}?\bfrom\s[^;]{0,999}?\bwhere)\b/i;
const QUOTED_OR_COMMENT = /'[^']*'|"[^"]*"|`[^`]*`|--.*|\/\*[\s\S]*?\*\//g;
/** A stray quote, a quoted body, a template or a variable of SQL's own: we cannot tell what is a placeholder. */
const UNREADABLE = /['"`{#\\]|\$\w*\$|\bdeclare\b|@\w+ *:?=|\binto @/i;
const INSERT = /\binto\s+[\w.\s]+?\((?<columns>[^()]+)\)\s*values\s*\(/i;

export const sqlArguments: Check = ({ edits }, workspace) =>
  edits.files.flatMap((edited) => {
    const { head: file, substance } = edited;
    if (!file?.language || substance.length === 0 || !HAS_SQL.test(file.lines.join("\n"))) return [];
    const [root] = workspace.treesRound([{ file, lines: linesFrom(1, file.lines.length) }]);
    const statements = nodesOf(root ?? []).flatMap((node) => statementsAt(node, file.language?.name ?? ""));
    return statements.flatMap(({ sql, passed, nodes, line }): Lead[] => {
      const cause = editedLineIn(nodes, edited);
      const bare = sql.replace(QUOTED_OR_COMMENT, (text) => (/^[-/]/.test(text) ? " " : "_"));
      // A test may hand a mock any text.
      if (!cause || UNREADABLE.test(bare) || file.isTestAt(line)) return [];
      const message = unevenInsert(bare) ?? (passed && unevenArguments(sql, bare, passed));
      const subject = sql.trim().split(/\s+/).slice(0, 3).join(" ");
      if (!message) return [];
      return [
        { kind: POSSIBLE_BREAK, rule: "sql-arguments", file, line, cause: { file, line: cause }, subject, message },
      ];
    });
  });

function editedLineIn(nodes: Tree[], { substance }: EditedFile): number | undefined {
  const lines = substance.flatMap(({ added, hunk }) => (added.length > 0 ? added : hunk.headStart));
  return lines.find((at) => nodes.some(({ line, lastLine }) => line <= at && at <= lastLine));
}

function unevenInsert(bare: string): string | undefined {
  const found = INSERT.exec(bare);
  if (!found) return undefined;
  const columns = found.groups?.columns?.split(",").length ?? 0;
  const values = placedItemsOf(bare.slice(found.index + found[0].length - 1)).length;
  // Some drivers spread a list over a lone placeholder.
  return values > 1 && values !== columns
    ? `This INSERT names ${plural(columns, "column")}, but gives ${values} values`
    : undefined;
}

/** `bare` is the statement without its quoted text and comments. */
function unevenArguments(sql: string, bare: string, { count, keys, isFormatted }: Passed): string | undefined {
  const all = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), ([whole, part]) => part ?? whole);
  // Python's drivers fill in `%s` before the database sees any quote.
  const formatted = isFormatted ? sql.replaceAll("%%", "") : "";
  const named = unique([...all(formatted, /%\((\w+)\)s/g), ...all(bare, /(?<![:@\w[\]])[:@]([a-z_]\w*)/gi)]);
  if (keys) {
    const missing = named.find((name) => !keys.some((key) => key.toLowerCase() === name.toLowerCase()));
    return missing && `This SQL has the placeholder ${missing}, but is passed no value of that name`;
  }
  const numbered = all(bare, /(?<!\w)[$?](\d+)/g).map(Number);
  const marks = all(bare, /\?\??(?![|&])/g);
  const percents = all(formatted, /%[sbt]/g);
  // Beside `%s` a question mark is an operator, unless the `%s` is only part of a quoted pattern.
  const inTurn = /%s/.test(bare) ? percents : marks;
  const wanted = numbered.length > 0 ? Math.max(...numbered) : inTurn.length;
  if (named.length > 0 || wanted === 0 || wanted === count) return undefined;
  return `This SQL takes ${plural(wanted, "value")}, but is passed ${count}`;
}
