// For each changed symbol and setting, the part of the docs that describes it best.

import { countCodeLines } from "../change/edit-set.ts";
import { bestFirst, ensure, firstOfEachKey } from "../collections.ts";
import { isCompound, isVariableName, literalsOn } from "../files/keys.ts";
import { Sections } from "../files/sections.ts";
import { linesFrom } from "../text/lines.ts";
import { wholeWord } from "../text/words.ts";
import type { Place, SourceFile } from "../workspace/source-file.ts";
import { isLocal, ownerName, subjectFor } from "../workspace/symbols.ts";
import { changedKeys } from "./config-keys.ts";
import type { LinkSearch, PlaceWithText } from "./link-search.ts";
import { firstOfEach } from "./link-search.ts";
import type { Relation } from "./relation.ts";

const MAX_SUBJECTS = 30;
const MOST_PAGES = 40;
const READ_PAGES = 6;
/** A member's name speaks for itself when no more files of code than this have it. */
const RARE_FILES = 4;
const DIRECTIVE = /^\s*\.\. (?!auto|code|toctree|include|currentmodule|module)[\w:]+:: +([\w.-]+)/;

interface Subject {
  name: string;
  /** The type that it is a member of. */
  owner?: string;
  from: Place;
  worth: number;
  /** For what the change only uses, a passing mention is not worth showing. */
  needsTitle?: boolean;
}

export function documentingSections(search: LinkSearch): Relation[] {
  const pages = new Map<SourceFile, Sections>();
  const sectionsOf = (file: SourceFile) => ensure(pages, file, () => new Sections(file.lines));
  return subjectsOf(search).flatMap((subject) => {
    const links = mentionsOf(subject, search, sectionsOf);
    const [best] = bestFirst(links, ({ confidence }) => confidence);
    if (!best) return [];
    // The diff already shows a section that it edits.
    const { file, line } = best.to;
    const sections = sectionsOf(file);
    const range = best.kind === "doc-section" ? sections.opening(line, 12) : sections.paragraph(line);
    return linesFrom(...range).some((at) => search.isChanged({ file, line: at })) ? [] : best;
  });
}

function subjectsOf(search: LinkSearch): Subject[] {
  const changed = [...search.edits.symbols.values()]
    .filter(countCodeLines)
    .filter(
      ({ symbol }) =>
        search.kindOf(symbol.file.path) === "code" &&
        !(isLocal(symbol) || symbol.kind === "alias" || symbol.unexported || symbol.file.isTestAt(symbol.line)),
    );
  const symbols = bestFirst(changed, countCodeLines).map(({ symbol, status }): Subject => {
    const named = subjectFor(symbol);
    // A page that still describes what is gone is wrong.
    const worth = status === "removed" ? 1.5 : 1;
    return { name: named.name, owner: ownerName(named), from: symbol, worth };
  });
  const keys = changedKeys(search).map(([name, from]) => ({ name, from, worth: 1 }));
  const settings = firstOfEach(search.changedLines("code"), MAX_SUBJECTS, ({ text }) =>
    literalsOn(text).filter(isVariableName),
  ).map(([name, from]) => ({ name, from, worth: 0.6, needsTitle: true }));
  const all: Subject[] = [...symbols, ...keys, ...settings].filter(({ name }) => name.length > 2);
  return firstOfEachKey(all, ({ owner, name }) => `${owner} ${name}`).slice(0, MAX_SUBJECTS);
}

function mentionsOf(subject: Subject, search: LinkSearch, sectionsOf: (file: SourceFile) => Sections): Relation[] {
  const { name, owner, from, worth, needsTitle } = subject;
  const { workspace } = search;
  const word = new RegExp(wholeWord(name));
  const ownerWord = owner && new RegExp(wholeWord(owner));
  const inCode = workspace.text.filesWith(name).filter((path) => search.kindOf(path) === "code").length;
  const isPlain = !isCompound(name);
  const needsOwner = ownerWord && (isPlain || inCode > RARE_FILES);
  const isSpanned = (text: string) => (text.match(/`+[^`]+`+/g) ?? []).some((span) => word.test(span));
  const bareTitle = (text: string) => text.replace(/\(.*|[#`*\s]/g, "").replace(/^.*(\.|::)/, "");
  const isEntry = (text: string) => DIRECTIVE.exec(text)?.[1]?.split(".").at(-1) === name;

  const rate = ({ file, line, text }: PlaceWithText, sections: Sections): number => {
    if (!word.test(text) || sections.isFenced(line)) return 0;
    const isHeading = sections.isHeading(line);
    const isTitle = isEntry(text) || (isHeading && bareTitle(text) === name && (!isPlain || /[`(]/.test(text)));
    if (needsOwner) {
      // A mention must name its owner nearby; an entry may stand anywhere under it.
      const [first] = sections.around(line);
      const near = isTitle
        ? linesFrom(isHeading ? 1 : first, line)
        : [first, ...linesFrom(...sections.paragraph(line))];
      if (!near.some((at) => ownerWord.test(file.line(at)))) return 0;
    }
    if (isTitle) return 1;
    if (needsTitle) return 0;
    if (isHeading && (!isPlain || isSpanned(text))) return 0.8;
    if (!isSpanned(text) || (isPlain && !owner && inCode > RARE_FILES)) return 0;
    return /^\s*([|*-]\s*)+\**`/.test(text) ? 0.6 : 0.45;
  };

  const paths = search
    .paths([name], "doc", MOST_PAGES, (line) => word.test(line))
    .filter((path) => !needsOwner || workspace.mentions(owner ?? "").has(path));
  return bestFirst(paths, (path) => workspace.mentions(name).get(path) ?? 0)
    .slice(0, READ_PAGES)
    .flatMap((path) => search.places(path, [name]).slice(0, 50))
    .flatMap((to): Relation | [] => {
      const rating = rate(to, sectionsOf(to.file));
      const isTitle = rating >= 0.8;
      // One mention among many pages says little.
      const confidence = (worth * rating) / (isTitle ? 1 : Math.sqrt(paths.length));
      return rating > 0 ? { kind: isTitle ? "doc-section" : "doc-mention", from, to, name, confidence } : [];
    });
}
