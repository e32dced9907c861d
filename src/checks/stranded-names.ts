// The check for a name of which the change takes one end away: a field that is read and no longer set, or a definition
// that is no longer used. It reads text, so any other mention of the name may be the missing end, and silences it.

import { codeLinesOf, type EditSet } from "../change/edit-set.ts";
import { firstOfEachKey } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { isCompound } from "../files/keys.ts";
import { isComment } from "../languages/line-looks.ts";
import { columnsOf, namesIn, wholeWord } from "../text/words.ts";
import type { Place } from "../workspace/source-file.ts";
import { isLocal } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Check, Lead } from "./lead.ts";
import { lossOfName } from "./shared/causes.ts";

const MOST = { names: 200, files: 6, unused: 2 };
const OWN_FIELD = String.raw`^\s*(self\.|this\.|\$this->|@)`;
const ASSIGNS = /^\s*(:[^=]+)?(\|\||\?\?)?=(?!=)/;

/** A name that the change removes from a line of base, and writes nowhere. */
interface Dropped extends Place {
  name: string;
}
type Claim = Place & Pick<Lead, "rule" | "message">;

export const strandedNames: Check = ({ edits }, workspace) =>
  workspace.meter.spend("leftovers", () => {
    const dropped = droppedNames(edits);
    const leadsOf = (among: Dropped[], ask: (one: Dropped, workspace: Workspace) => Claim[]) =>
      firstOfEachKey(among, ({ name }) => name)
        .slice(0, MOST.names)
        .filter(({ name }) => workspace.text.filesWith(name).length <= MOST.files)
        .flatMap((one) =>
          ask(one, workspace).flatMap((claim): Lead | [] => {
            const cause = lossOfName(one.name, one.file.path, { edits, workspace });
            return cause ? { kind: "leftover", cause, subject: one.name, ...claim } : [];
          }),
        );
    const leads = [
      ...leadsOf(dropped.filter(setsField), readsOf),
      ...leadsOf(dropped, unusedDefinition).slice(0, MOST.unused),
    ];
    return workspace.text.ranOut ? [] : leads;
  });

function droppedNames({ files }: EditSet): Dropped[] {
  const written = new Set(
    files.flatMap((one) => codeLinesOf(one, "head").flatMap((line) => namesIn(one.head?.codeOn(line) ?? ""))),
  );
  return files.flatMap((one) => {
    const { base: file, change } = one;
    if (!file?.language || change.generated) return [];
    return codeLinesOf(one, "base")
      .filter((line) => !file.isTestAt(line))
      .flatMap((line) => namesIn(file.codeOn(line)).map((name) => ({ name, file, line })))
      .filter(({ name }) => !written.has(name) && isCompound(name));
  });
}

function setsField({ name, file, line }: Dropped): boolean {
  const [start] = new RegExp(OWN_FIELD + wholeWord(name)).exec(file.codeOn(line)) ?? [];
  return start !== undefined && ASSIGNS.test(file.codeOn(line).slice(start.length));
}

/** The first in each file, if all that is left of the name is reads of a member. */
function readsOf({ name, file: home }: Dropped, workspace: Workspace): Claim[] {
  const left = workspace.text
    .filesWith(name)
    .filter((path) => classify(path).format !== "doc" && classify(path).kind !== "test")
    .flatMap((path) => workspace.text.linesWith(path, name).map((found) => ({ path, ...found })))
    .filter(({ text }) => !isComment(text));
  const onlyReads = ({ text }: { text: string }) =>
    columnsOf(name, text).every(
      (at) => /(\.|->|@)$/.test(text.slice(0, at)) && !ASSIGNS.test(text.slice(at + name.length)),
    );
  const message = `still reads ${name}, whose assignment this change removes from ${home.path}`;
  return firstOfEachKey(left.every(onlyReads) ? left : [], ({ path }) => path).flatMap(({ path, line }) => {
    const file = workspace.openRegardless(path);
    return file ? { rule: "unset-field", file, line, message } : [];
  });
}

/** Its own line is the only one in the repository that names it, and it is what the removed line meant. */
function unusedDefinition({ name, file: user, line: usedAt }: Dropped, workspace: Workspace): Claim[] {
  const [path, other] = workspace.text.filesWith(name);
  if (!path || other || classify(path).kind !== "source") return [];
  const [only, second] = workspace.text.linesWith(path, name);
  if (!only || second || columnsOf(name, only.text).length > 1) return [];
  const symbol = workspace
    .open(path)
    ?.symbolsNamed(name)
    .find(({ line }) => line === only.line);
  const wasUsed =
    user.referencesOn(usedAt).some((use) => use.name === name) &&
    user.symbolsNamed(name).every(({ line }) => line !== usedAt);
  // A field may be stored or sent.
  const isCalledByName = symbol?.standalone && symbol.kind !== "field" && !isLocal(symbol) && !isMarked(symbol);
  if (!symbol || !wasUsed || !isCalledByName) return [];
  const message = `defines ${name}, which nothing else here names now that this change removes its use from ${user.path}`;
  return [{ rule: "unused-definition", file: symbol.file, line: symbol.line, message }];
}

/** A framework calls what is decorated or overrides, and other projects what is deprecated. */
function isMarked({ file, line }: Place): boolean {
  const isKeptForOthers = /deprecat/i.test(file.path + file.lines.slice(Math.max(0, line - 5), line + 2).join());
  return isKeptForOthers || /^\s*(@|#?\[)\w/.test(file.line(line - 1)) || /\boverride\b/.test(file.line(line));
}
