// What the inspection gives the checks that it runs.

import type { EditSet } from "../../../change/edit-set.ts";
import type { GoneName } from "../../../change/gone-names.ts";
import type { FindingKind } from "../../../config/options.ts";
import type { Language } from "../../../languages/language.ts";
import type { FileChange } from "../../../repo/file-change.ts";
import type { Resolver } from "../../../resolve/resolver.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Lead } from "../../lead.ts";
import type { Doubts } from "../doubts/doubt.ts";
import type { AddedLines } from "./added-lines.ts";

/** Some of the changed files, parsed on both sides. A check first reads each part for what it must seek. */
export interface Part {
  workspace: Workspace;
  resolver: Resolver;
  edits: EditSet;
  changes: FileChange[];
  gone: GoneName[];
}

/** What a check has while it judges one file. */
export interface Inquiry {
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
  /** Nothing is promised of what does not resolve, so a file that could not be read for it is not reported. */
  isBestEffort?: boolean;
}

/** A lead whose kind and rule are its check's, and whose cause is its own place, unless it gives others. */
export type Suspicion = Omit<Lead, "kind" | "rule" | "cause"> & Partial<Lead>;

/** Has each path of each name judged, and gives the findings in that order. `judge` must keep no file or symbol. */
export type Search = <S extends Sought>(
  sought: S[],
  judge: (inquiry: Inquiry, file: SourceFile, sought: S) => Suspicion[],
) => Lead[];

/** Reads each part of the change for what it must seek, as plain data, and then seeks all of that at once. */
export interface FindingCheck<T> {
  kind: FindingKind;
  read?(part: Part): T[];
  /** `earlier` has the leads of the checks before it. */
  seek(read: T[], search: Search, workspace: Workspace, earlier: Lead[]): Lead[];
}
