import { bestFirst } from "../collections.ts";
import { isSamplePath, isTestPath } from "../files/classify.ts";
import { languageOf, moduleNameOf } from "../languages/registry.ts";
import { hasLine } from "../search/lines.ts";
import { wholeWord } from "../text/words.ts";
import { type CodeSymbol, lineage } from "./symbols.ts";
import type { Workspace } from "./workspace.ts";

const MAX_FILES = 6;
const DECLARING =
  "class|const|def|enum|fn|fun|func|function\\*?|interface|let|object|record|static|struct|trait|type|val|var";

/** The definitions that a person means by `name`, `Type.name` or `module::name`, likeliest first. */
export function findSymbols(workspace: Workspace, written: string, isWanted = (_path: string) => true): CodeSymbol[] {
  const parts = written.replace(/\(\)$/, "").split(/::|\.(?=.)|(?<=\w)#/);
  const name = parts.pop() ?? "";
  const holder = parts.at(-1);
  const word = wholeWord(name);
  const topLevel = new RegExp(`\\b(${DECLARING})\\s+${word}|^${word}\\s*[:=(]|^\\w.*\\s\\*?${word}\\s*\\(`);
  const declares = (path: string) => {
    const member = languageOf(path)?.language.memberDeclaration(word);
    return member && hasLine(workspace.bytesOf(path), name, (line) => topLevel.test(line) || member.test(line));
  };
  const odds = (path: string) =>
    Number(!isTestPath(path) && !isSamplePath(path)) +
    2 * Number(holder !== undefined && (workspace.mentions(holder).has(path) || moduleNameOf(path) === holder));
  const paths = bestFirst(
    [...workspace.mentions(name).keys()].filter((path) => isWanted(path) && declares(path)),
    odds,
  );
  const found = paths.slice(0, MAX_FILES).flatMap((path) => {
    const file = workspace.open(path);
    file?.membersNamed(name);
    return file?.symbolsNamed(name).filter(({ standalone }) => standalone) ?? [];
  });
  if (holder === undefined) return bestFirst(found, (symbol) => Number(symbol.reach !== "member"));
  return found.filter(
    ({ parent, file }) => lineage(parent).some((outer) => outer.name === holder) || moduleNameOf(file.path) === holder,
  );
}
