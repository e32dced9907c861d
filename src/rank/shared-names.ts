// Finds the code that touches what the change touches: the other readers and writers of its fields, keys and values.
// Each name spreads one unit of weight over the lines that have it, so a name that is everywhere says little of any.

import type { Change } from "../change/change.ts";
import { addTo, bestFirst, ensure } from "../collections.ts";
import { classify, type FileKind } from "../files/classify.ts";
import { linesFrom } from "../text/lines.ts";
import type { CodeSymbol, Place, SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type TouchedName, TouchedNames, usesIn } from "./touched-names.ts";

/** A name that more files have points to none of them. */
const MOST_HOLDERS = 80;
const FILES: Partial<Record<FileKind, number>> = { source: 12, config: 5, other: 5 };
/** The share of a name's weight that stays in the file where the change touches it. */
const AT_HOME = 0.5;

export interface Mention {
  name: TouchedName;
  /** The part of the name's weight that falls on this line. */
  share: number;
  isMember: boolean;
  isWritten: boolean;
  /** The line has it only as an accessor, or in another case. */
  isRespelt: boolean;
}

export class SharedNames {
  readonly touched: TouchedNames;
  private readonly byFile = new Map<SourceFile, Map<number, Mention[]>>();

  constructor(
    private readonly change: Change,
    private readonly workspace: Workspace,
  ) {
    this.touched = new TouchedNames(change, workspace);
  }

  /** The unchanged files on which most weight falls. Each kind has its own turn, or source would crowd out the rest. */
  likeliestPaths(): string[] {
    const scores = new Map<string, number>();
    for (const { spelling, weight, holders, scopes } of this.touched.all) {
      if (scopes || holders > MOST_HOLDERS) continue;
      for (const path of this.workspace.mentions(spelling).keys()) addTo(scores, path, weight / Math.sqrt(holders));
    }
    const left = { ...FILES };
    return bestFirst(scores.keys(), (path) => scores.get(path) ?? 0).filter((path) => {
      const { kind } = classify(path);
      const turns = left[kind];
      if (!turns || this.change.edits.fileAt(path) || !this.workspace.isWorthShowing(path)) return false;
      left[kind] = turns - 1;
      return true;
    });
  }

  /** By line, for the lines that the change leaves alone. */
  mentionsIn(file: SourceFile): Map<number, Mention[]> {
    return ensure(this.byFile, file, () => {
      const counts = new Map<TouchedName, number>();
      const byLine = new Map<number, Mention[]>();
      for (const line of linesFrom(1, file.lines.length)) {
        const mentions = this.change.edits.touches(file, line) ? [] : this.mentionsOn({ file, line });
        for (const { name } of mentions) addTo(counts, name, 1);
        if (mentions.length > 0) byLine.set(line, mentions);
      }
      for (const mention of [...byLine.values()].flat()) {
        const { homes, holders } = mention.name;
        const ofFile = homes.has(file.path) ? AT_HOME : (1 - AT_HOME) / Math.max(1, holders - homes.size);
        mention.share = ofFile / (counts.get(mention.name) ?? 1);
      }
      return byLine;
    });
  }

  private mentionsOn({ file, line }: Place): Mention[] {
    const holdsLine = (scope: CodeSymbol) => scope.file === file && scope.line <= line && line <= scope.end;
    const mentions: Mention[] = [];
    for (const { spelling, isMember, isWritten } of usesIn(file.codeOn(line))) {
      const name = this.touched.named(spelling);
      if (!name || (name.scopes && !name.scopes.some(holdsLine))) continue;
      const isRespelt = spelling !== name.spelling;
      const earlier = mentions.find((mention) => mention.name === name);
      if (earlier) {
        earlier.isMember ||= isMember;
        earlier.isWritten ||= isWritten;
        earlier.isRespelt &&= isRespelt;
      } else mentions.push({ name, share: 0, isMember, isWritten, isRespelt });
    }
    return mentions;
  }
}
