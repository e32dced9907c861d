// The check for a value that the change replaces, such as a version, a key or a path, and that is still written elsewhere.

import type { Change } from "../change/change.ts";
import { isNamesake } from "../change/changed-names.ts";
import { codeLinesOf, type EditedFile } from "../change/edit-set.ts";
import { onlyMovesLineBreaks } from "../change/substance.ts";
import { diffTrees } from "../change/tree-diff.ts";
import { bestFirst, groupBy, unique } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { keyOn, namesFile, wordsOf } from "../files/keys.ts";
import { isComment, isImport } from "../languages/line-looks.ts";
import { languageOf } from "../languages/registry.ts";
import { mayKeepVersion } from "../names/families/toolchains.ts";
import { wordPlaces } from "../rules/wording.ts";
import { textTree } from "../syntax/text-tree.ts";
import { lexemesOf } from "../text/lexemes.ts";
import type { Place, SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Lead } from "./lead.ts";
import { areOfOnePackage, BARE_KEY, mayBeOfOnePackage } from "./replaced-values/bare-versions.ts";

/** With all that is joined to it, so that `golang:1.22` is not `nginx:1.22`. */
const VALUE = /\w+(?:(?:[-.:/@+]|:\/\/)\w+)*/g;
const NUMBER = /^v?\d/;
/** As in `max:31` or `p-4`. Unlike a name, it does not stand for one thing wherever it is written. */
const AMOUNT = /^[a-z]+\W\d+$/i;
const KEY = /^\s*(?:- )?["']?([\w.*-]+)["']?\s*[:=]/;
/** A file that disagrees on this many other versions is not kept in step. */
const LEAST_LAGGING = 2;
const MOST = { swapsOnLine: 2, files: 12, filesOfOwner: 60, linesOfOwner: 3, places: 4, lineLength: 1000 };

/** One line's exchange of a value. */
interface Swap {
  old: string;
  now: string;
  from: Place;
  cause: Place;
}

export function replacedValues(change: Change, workspace: Workspace): Lead[] {
  const { edits, masker } = change;
  const files = edits.files.filter(({ change }) => !change.generated && isOfProduct(change.path));
  const written = new Set(
    files.flatMap((file) => codeLinesOf(file, "head").flatMap((line) => valuesIn(file.head?.line(line) ?? ""))),
  );
  const swaps = files
    .flatMap(swapsIn)
    .filter((swap) => !isRewrittenEntry(swap, change))
    .filter(({ old, now, from, cause }) => !written.has(old) && !masker.hides(from, old) && !masker.hides(cause, now));
  return workspace.meter.spend("twins", () =>
    [...groupBy(swaps, ({ old }) => old).values()].flatMap((alike) =>
      leadsOf(alike as [Swap, ...Swap[]], change, workspace).filter((lead) => !masker.hides(lead, lead.subject)),
    ),
  );
}

function leadsOf(swaps: [Swap, ...Swap[]], { edits, names }: Change, workspace: Workspace): Lead[] {
  const [{ old, now, from, cause }] = swaps;
  const { text } = workspace;
  const isNumber = NUMBER.test(old);
  const sought = isNumber ? ownerOf(from, workspace) : old;
  const paths = sought ? text.filesWith(sought) : [];
  if (!sought || paths.length > (isNumber ? MOST.filesOfOwner : MOST.files) || swaps.some((swap) => swap.now !== now))
    return [];
  const placesOf = (value: string, among: string[]) =>
    among.flatMap((path) =>
      text
        .linesWith(path, isNumber ? sought : value)
        .filter(({ line, text: code }) => valuesIn(code).includes(value) && !edits.fileAt(path)?.added.has(line))
        .map((found) => ({ path, ...found })),
    );
  // An amount belongs to its key.
  const keyOf = (code: string) => (AMOUNT.test(old) ? KEY.exec(code)?.[1] : undefined);
  const keys = swaps.map((swap) => keyOf(swap.from.file.line(swap.from.line)));
  const hasSameKey = (code: string) => keys.includes(keyOf(code));
  const left = placesOf(old, paths).filter(
    ({ path, line, text: code }) =>
      isOfProduct(path) &&
      workspace.isKeptByHand(path) &&
      !isComment(code) &&
      (hasSameKey(code) || !keyOf(code) || keys.includes(undefined)) &&
      // A copy takes its own name.
      !(namesFile(now, cause.file.path) && namesFile(old, path)) &&
      !isNamesake(names, old, path, line) &&
      !mayKeepVersion({ path: cause.file.path, line: cause.line }, { path, line }, names.search),
  );
  // A line that only picks another of the values in use says nothing of those that keep the first.
  const isRename =
    swaps.length > 1 ||
    /^v?\d+\.\d+\./.test(old) ||
    (!isNumber && placesOf(now, text.filesWith(now).slice(0, MOST.files)).length === 0);
  if (!isRename || left.length > MOST.places + swaps.length) return [];
  return [...groupBy(left, ({ path }) => path)].flatMap(([path, found]): Lead | [] => {
    const file = workspace.openRegardless(path);
    if (!file || (isNumber && lagsByHabit(file, swaps[0]))) return [];
    const isBare = BARE_KEY.test(sought);
    // A longer name, as `eslint-utils` is to `eslint`, is another package's.
    const mayBeSame = (line: number) =>
      isBare
        ? swaps.some((swap) => mayBeOfOnePackage(swap.from, { file, line }))
        : valuesIn(file.line(line)).includes(sought);
    const own = found.filter(({ line }) => !file.isTestAt(line) && mayBeSame(line));
    if (!own[0]) return [];
    const isOfSameThing = ({ line }: { line: number }) =>
      isBare ? swaps.some((swap) => areOfOnePackage(swap.from, { file, line })) : hasSameKey(file.line(line));
    // What lies under the new path may still be there, as a package is in its module.
    const isCertain = own.every(isOfSameThing) && !old.startsWith(`${now}/`);
    const splices = own.flatMap(({ line, text: code }) =>
      [...code.matchAll(VALUE)]
        .filter(([value]) => value === old)
        .map(({ index: column }) => ({
          file,
          from: { line, column },
          to: { line, column: column + old.length },
          text: now,
        })),
    );
    const patch = isCertain ? splices : undefined;
    const message = `still has \`${old}\`, which this change replaces with \`${now}\` ${wordPlaces(cause, swaps.length, file)}`;
    return { kind: "leftover", rule: "replaced-value", file, line: own[0].line, cause, subject: old, message, patch };
  });
}

/** Whether the file was already out of step with the edited one, as a pasted list of dependencies soon is. */
function lagsByHabit(file: SourceFile, { from, cause }: Swap): boolean {
  const [was, is] = [versionsIn(from.file), versionsIn(cause.file)];
  const lagging = [...versionsIn(file)].filter(
    ([name, { version }]) => was.has(name) && [was, is].every((side) => side.get(name)?.version !== version),
  );
  return unique(lagging.map(([, { line }]) => line)).length >= LEAST_LAGGING;
}

/** The lines that hold one version, by each name that only one of them has. */
function versionsIn({ lines }: SourceFile): Map<string, { version: string; line: number }> {
  const entries = lines.map(valuesIn).flatMap((values, line) => {
    const [number, ...others] = values.filter((value) => NUMBER.test(value));
    if (!number || others.length > 0 || !isTelling(number)) return [];
    const names = unique(values).filter((value) => value !== number && !BARE_KEY.test(value));
    return names.map((name) => ({ name, version: number.replace(/^v/, ""), line }));
  });
  const single = [...groupBy(entries, ({ name }) => name).values()].filter(({ length }) => length === 1);
  return new Map(single.flat().map((entry) => [entry.name, entry]));
}

/** A key in config that gets a new name and a new body is another thing, and not the old one renamed. */
function isRewrittenEntry({ old, from, cause }: Swap, { names }: Change): boolean {
  if (from.file.language || keyOn(from.file.line(from.line)) !== old) return false;
  const bodyAt = ({ file, line }: Place) => {
    const text = names.search.text(file.path, file.side);
    return String(wordsOf(text.between(line + 1, text.entryEnd(line))));
  };
  return bodyAt(from) !== bodyAt(cause);
}

/** A test that lags behind fails by itself, and translations lag by design. */
function isOfProduct(path: string): boolean {
  const { kind, isData } = classify(path);
  return kind !== "test" && !isData;
}

function valuesIn(text: string): string[] {
  return (text.length < MOST.lineLength && text.match(VALUE)) || [];
}

/** In code, a name has a definition, and other checks follow it. Only strings and the environment have none. */
function valuesOn(file: SourceFile, line: number): string[] {
  const code = file.codeOn(line);
  if (!file.language || file.language.name === "bash") return valuesIn(code);
  const isValue = (lexeme: string) =>
    /^["'`]/.test(lexeme) || (/^[A-Z\d]+_[A-Z\d_]+$/.test(lexeme) && /\benv\b/i.test(code));
  return isImport(code) ? [] : lexemesOf([code]).filter(isValue).flatMap(valuesIn);
}

function swapsIn({ base, head, substance }: EditedFile): Swap[] {
  // Code that was not parsed would be read as config, where every name is a value.
  if (!base || !head || (languageOf(head.path) && !(base.language && head.language))) return [];
  return substance.flatMap((edit) => {
    if (onlyMovesLineBreaks(edit, base, head)) return [];
    const { hunk, removed } = edit;
    const edits = diffTrees({
      before: textTree(base.lines, hunk.baseStart, hunk.baseStart + hunk.removed - 1),
      after: textTree(head.lines, hunk.headStart, hunk.headStart + hunk.added - 1),
    });
    const successors = new Map(
      edits.flatMap(({ within }) => (within.parent ? [[within.before.line, within.after.line] as const] : [])),
    );
    return removed.flatMap((line) => {
      const next = successors.get(line);
      if (!next || base.isTestAt(line)) return [];
      const [was, is] = [valuesOn(base, line), valuesOn(head, next)];
      const [lost, gained] = [was.filter((value) => !is.includes(value)), is.filter((value) => !was.includes(value))];
      const isSwap = lost.length === gained.length && lost.length <= MOST.swapsOnLine;
      const cause = { file: head, line: next };
      return (isSwap ? lost : []).flatMap((old, at) =>
        isTelling(old) && isTelling(gained[at] ?? "") && NUMBER.test(old) === NUMBER.test(gained[at] ?? "")
          ? { old, now: gained[at] ?? "", from: { file: base, line }, cause }
          : [],
      );
    });
  });
}

/** A plain word, or a number that is no version, is in many places by chance. */
function isTelling(value: string): boolean {
  return NUMBER.test(value) ? /^v?\d+(\.\d+)+(-|$)/.test(value) : wordsOf(value).length > 1 || /\d\.\d/.test(value);
}

/** A bare version belongs to the name on its line that fewest lines of the file have, and then fewest files. */
function ownerOf({ file, line }: Place, { text }: Workspace): string | undefined {
  const linesWith = (name: string) => file.lines.filter((other) => other.includes(name)).length;
  const names = unique(valuesIn(file.line(line)).filter((value) => !NUMBER.test(value)));
  const [name] = bestFirst(names, (one) => -linesWith(one) - text.filesWith(one).length / MOST.filesOfOwner);
  return name && linesWith(name) <= MOST.linesOfOwner ? name : undefined;
}
