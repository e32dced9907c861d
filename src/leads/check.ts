// What every check is given, and what it returns.

import type { EditSet } from "../change/edit-set.ts";
import type { FindingKind } from "../config/options.ts";
import type { Language } from "../languages/language.ts";
import type { FileChange } from "../repo/file-change.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { CodeSymbol, Place, SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { AddedLines } from "./added-lines.ts";
import type { Doubt, Doubts } from "./doubts/doubt.ts";

/** Something that the change probably missed, at the place where it is missing. */
export interface Finding {
  kind: FindingKind;
  file: SourceFile;
  line: number;
  /** The name or path that it is about. A line has one finding of a kind for each. */
  subject: string;
  message: string;
  /** For a name that no longer resolves: the file that had it. */
  lostFrom?: string;
  /** The changed line that raises it, where the check knows. */
  cause?: Place;
  /** A definition that shows why. */
  evidence?: CodeSymbol;
  /** What may keep it from being a break. A check may return such a suspicion, but it is never reported as a finding. */
  doubt?: Doubt;
}

/** Some of the changed files, parsed on both sides. A check first reads each part for what it must seek. */
export interface Part {
  workspace: Workspace;
  resolver: Resolver;
  edits: EditSet;
  changes: FileChange[];
}

/** What a check has while it judges one file. */
export interface Check {
  workspace: Workspace;
  resolver: Resolver;
  /** The lines of the whole change. Its files may be unparsed, and of another workspace. */
  edits: EditSet;
  added: AddedLines;
  /** Answers that many uses share, by question. A file may have thousands of uses of one name. */
  knownDoubts: Map<string, Doubts>;
}

export interface Sought {
  name: string;
  /** The files that may use it. */
  paths: string[];
  /** Set when any file of this language might, even one that could not be read. */
  language?: Language;
}

/** Has each path of each name judged, and gives the findings in that order. `judge` must keep no file or symbol. */
export type Search = <S extends Sought>(
  sought: S[],
  judge: (check: Check, file: SourceFile, sought: S) => Finding[],
) => Finding[];
