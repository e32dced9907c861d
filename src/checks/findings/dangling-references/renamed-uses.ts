// The fix for a use of a renamed definition, where it is certain.

import { unique } from "../../../collections.ts";
import { stemOf } from "../../../languages/paths.ts";
import type { Resolver } from "../../../resolve/resolver.ts";
import type { Reference } from "../../../syntax/facts.ts";
import { lexemesOf } from "../../../text/lexemes.ts";
import { linesFrom } from "../../../text/lines.ts";
import { columnsOf } from "../../../text/words.ts";
import { visibilityOf } from "../../../workspace/signature.ts";
import type { CodeSymbol, Place } from "../../../workspace/source-file.ts";
import { replaceWord, type Splice } from "../../../workspace/splice.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { misfitOf } from "../inspection/calls.ts";
import { formOf } from "../inspection/constructors.ts";

const TRUTH = /^(!|not|[=!]==?|[<>]=?|true|false|0|1)$/i;
const STRING = /"[^"]*"|'[^']*'/g;

/** Renames the uses on the line and, if it is an import, all that use the import. */
export function renameUses(
  { file, line }: Place,
  was: CodeSymbol,
  is: CodeSymbol,
  resolver: Resolver,
  workspace: Workspace,
): Splice[] | undefined {
  const { name } = was;
  if (visibilityOf(was) !== visibilityOf(is) || (is.unexported && is.file !== file)) return undefined;
  // `isDead` that becomes `isAlive` is more than renamed.
  if (truthsOf(was, workspace) !== truthsOf(is, workspace)) return undefined;
  const all = file.referencesTo(name);
  const onLine = all.filter((use) => use.line === line);
  const meanings = (use: Reference) => resolver.certain(file, { ...use, name: is.name }, new Set());
  if (!onLine.every((use) => meanings(use).includes(is))) return undefined;

  const alias = file.symbolsNamed(name).find((symbol) => symbol.line === line && symbol.kind === "alias");
  // Others may import the old name from this file, or the new one may be taken.
  const isPassedOn = alias?.reach === "export" || file.language?.indexStems.includes(stemOf(file.path));
  if (alias && ((isPassedOn && !alias.unexported) || file.symbolsNamed(is.name).length > 0)) return undefined;
  const usesAlias = (use: Reference) =>
    alias && !use.receiver && resolver.evaluator.lookup.lexical(file, use).includes(alias);
  const uses = all.filter((use) => use.line === line || usesAlias(use));
  const fits = (use: Reference) => {
    const isCounted = use.call && !use.call.isOpen && is.kind === "function";
    return !use.quoted && !(isCounted && misfitOf(resolver, file, use, formOf(is)));
  };
  if (!uses.every(fits)) return undefined;

  const splices: Splice[] = [];
  for (const at of alias ? linesFrom(1, file.lines.length) : [line]) {
    const code = file.codeOn(at);
    if (!code.includes(name)) continue;
    const countIn = (these: Reference[]) => these.filter((use) => use.line === at).length;
    const spelt = columnsOf(name, code);
    // In `{ name }` it is also a key, which must stay.
    const declares = file.symbolsNamed(name).some((symbol) => symbol.line === at && symbol !== alias);
    if (countIn(uses) === 0 && (declares || spelt.length <= countIn(all))) continue;
    // A reference has no column, so the line's spellings, or those outside its strings, must all be uses.
    const unquoted = columnsOf(
      name,
      code.replace(STRING, (text) => " ".repeat(text.length)),
    );
    const columns = spelt.length === countIn(uses) ? spelt : unquoted;
    if (declares || columns.length === 0 || columns.length !== countIn(uses)) return undefined;
    splices.push(...columns.map((column) => replaceWord({ file, line: at }, column, name, is.name)));
  }
  return splices;
}

/** A prototype or an interface has no body, so all that lose or gain this name in the change are read. */
function truthsOf(symbol: CodeSymbol, workspace: Workspace): string {
  const { name, file } = symbol;
  const paths = workspace.changes.map(({ path, basePath = path }) => (file.side === "base" ? basePath : path));
  const namesakes = paths
    .filter((path) => workspace.bytesOf(path, file.side).includes(name))
    .flatMap((path) => workspace.open(path, file.side)?.symbolsNamed(name) ?? [])
    .filter((other) => other.kind === symbol.kind && !workspace.counterpartOf(other));
  return unique([symbol, ...namesakes].map(truthsIn))
    .sort()
    .join(" ");
}

function truthsIn({ file, line, end }: CodeSymbol): string {
  const lexemes = lexemesOf(linesFrom(line, end).map((at) => file.codeOn(at)));
  return String(lexemes.filter((lexeme) => TRUTH.test(lexeme)));
}
