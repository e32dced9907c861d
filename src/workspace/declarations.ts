import { ensure } from "../collections.ts";
import { areKin, type Language } from "../languages/language.ts";
import type { TextFile } from "../repo/snapshot.ts";
import { hasLine } from "../search/lines.ts";
import { wholeWord } from "../text/words.ts";
import type { Side } from "./source-file.ts";
import type { TextCache } from "./text-cache.ts";
import type { Workspace } from "./workspace.ts";

export type DeclarationKind = "memberDeclaration" | "topDeclaration" | "extensionDeclaration";

interface Sought {
  name: string;
  language: Language;
  what: DeclarationKind;
  side: Side;
  /** Only the files of this module, which spans several. */
  module?: string;
}

/** Finds the files that seem to declare a name by the look of their lines, which spares parsing the rest. */
export class Declarations {
  private readonly found = new Map<string, string[]>();
  private readonly patterns = new Map<string, RegExp | undefined>();

  constructor(
    private readonly workspace: Workspace,
    private readonly textCache?: TextCache,
  ) {}

  files(sought: Sought): string[] {
    const { name, language, what, side, module } = sought;
    const { workspace } = this;
    const isInside = (path: string) =>
      module === undefined || workspace.findModule(language, (modules) => modules.holds?.(module, path) || undefined);
    return ensure(this.found, `${side} ${what} ${language.name} ${name} ${module}`, () => {
      const paths = side === "head" ? workspace.mentions(name) : workspace.snapshot(side).files;
      return [...paths.keys()].filter((path) => isInside(path) && this.declares(path, sought));
    });
  }

  private declares(path: string, { name, language, what, side }: Sought): boolean {
    const own = this.workspace.languageAt(path, side);
    if (!own || !areKin(own, language)) return false;
    const keyword = what === "topDeclaration" && side === "head" ? own.topKeyword : undefined;
    if (keyword && !this.workspace.mentions(keyword).has(path)) return false;
    const question = `${own.name} ${what} ${name}`;
    const pattern = ensure(this.patterns, question, () => own[what]?.(wholeWord(name)));
    if (!pattern) return false;
    const { bytes } = this.workspace.snapshot(side).files.get(path) as TextFile;
    const judge = () => hasLine(bytes, name, (line) => pattern.test(line));
    return this.textCache?.verdict(bytes, question, judge) ?? judge();
  }
}
