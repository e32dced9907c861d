import type { FindingKind } from "../config.ts";
import type { EditSet } from "../graph/edit-set.ts";
import type { Project } from "../graph/project.ts";
import type { Resolver } from "../graph/resolve/resolver.ts";
import type { SourceFile } from "../graph/source-file.ts";
import type { CodeSymbol } from "../graph/symbols.ts";

/** Something that the change probably missed, at the place where it is missing. */
export interface Finding {
  kind: FindingKind;
  file: SourceFile;
  line: number;
  message: string;
  /** A definition that shows why. */
  evidence?: CodeSymbol;
}

export interface Inquiry {
  project: Project;
  resolver: Resolver;
  edits: EditSet;
  /** Names whose search was cut short, with the number of files left. */
  unchecked: Map<string, number>;
}

/** Opens each path while the allowance lasts, and records the rest as unchecked for `name`. */
export function* examine({ project, unchecked }: Inquiry, name: string, paths: string[]): Generator<SourceFile> {
  for (const path of paths) {
    // With the allowance spent, even an open file cannot be trusted: what it imports would look absent.
    const file = project.canOpenMore ? project.open(path) : undefined;
    if (file?.language) yield file;
    else unchecked.set(name, (unchecked.get(name) ?? 0) + 1);
  }
}
