// Finds a definition from its name as a person writes it.

import { bestFirst } from "../collections.ts";
import { isProduct } from "../files/classify.ts";
import { anyTopDeclaration } from "../languages/line-looks.ts";
import { moduleNameOf } from "../languages/registry.ts";
import { headName } from "../syntax/facts.ts";
import { wholeWord } from "../text/words.ts";
import type { CodeSymbol } from "./source-file.ts";
import { lineage } from "./source-file.ts";
import { ownerOf } from "./symbols.ts";
import type { Workspace } from "./workspace.ts";

export const MAX_FILES = 6;

/**
 * The definitions that a person means by `name`, `Type.name` or `module::name`, likeliest first. A name that is asked
 * for, unlike one met in prose, is surely a symbol: it is sought harder, and may be a local.
 */
export function findSymbols(
  workspace: Workspace,
  written: string,
  isWanted = (_path: string) => true,
  isAskedFor = false,
): CodeSymbol[] {
  const parts = written.replace(/\(\)$/, "").split(/::|\.(?=.)|(?<=\w)#/);
  const name = parts.pop() ?? "";
  const holder = parts.at(-1);
  const word = wholeWord(name);
  const topLevel = anyTopDeclaration(word);
  const declares = (path: string) => {
    const member = workspace.languageAt(path)?.memberDeclaration(word);
    return member && workspace.text.hasLine(path, name, (line) => topLevel.test(line) || member.test(line));
  };
  // Many files may only seem to declare a much-used name, as a call that starts a line does.
  const atTop = new RegExp(`^\\w[\\w ]* ${word}`);
  const declaresAtTop = (path: string) =>
    isAskedFor && workspace.text.hasLine(path, name, (line) => atTop.test(line) && topLevel.test(line));
  const odds = (path: string) =>
    0.5 * Number(declaresAtTop(path)) +
    Number(isProduct(path)) +
    2 * Number(holder !== undefined && (workspace.mentions(holder).has(path) || moduleNameOf(path) === holder));
  const paths = bestFirst(
    workspace.text.filesWith(name).filter((path) => isWanted(path) && declares(path)),
    odds,
  );
  const found = paths.slice(0, MAX_FILES).flatMap((path) => {
    const file = workspace.open(path);
    file?.membersNamed(name);
    // This parses the bodies in which a local may be declared.
    if (isAskedFor) file?.referencesTo(name);
    return file?.symbolsNamed(name) ?? [];
  });
  const held = found.filter(
    (symbol) =>
      holder === undefined ||
      lineage(symbol.parent).some((outer) => outer.name === holder) ||
      // Go and Rust write a method outside its type.
      headName(ownerOf(symbol)) === holder ||
      moduleNameOf(symbol.file.path) === holder,
  );
  const standing = held.filter(({ standalone }) => standalone);
  // Such as `const save = useCallback(...)`, which only its type shows to be a function.
  if (isAskedFor && standing.length === 0) return held.filter(({ kind }) => kind === "local");
  return holder === undefined ? bestFirst(standing, (symbol) => Number(symbol.reach !== "member")) : standing;
}
