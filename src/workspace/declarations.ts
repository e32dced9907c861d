// Finds the files that seem to declare a name by the look of their lines, which spares parsing the rest.

import { ensure } from "../collections.ts";
import { areKin, type Language } from "../languages/language.ts";
import { wholeWord } from "../text/words.ts";
import type { Modules } from "./modules.ts";
import type { TextCache } from "./text-cache.ts";
import type { TextSearch } from "./text-search.ts";
import type { Side, Trees } from "./trees.ts";

export type DeclarationKind = "memberDeclaration" | "topDeclaration" | "extensionDeclaration";

interface Sought {
  name: string;
  language: Language;
  what: DeclarationKind;
  side: Side;
  /** Only the files of this module, which spans several. */
  module?: string;
}

export class Declarations {
  private readonly found = new Map<string, string[]>();
  private readonly patterns = new Map<string, RegExp | undefined>();

  constructor(
    private readonly trees: Trees,
    private readonly text: TextSearch,
    private readonly modules: Modules,
    private readonly textCache?: TextCache,
  ) {}

  files(sought: Sought): string[] {
    const { name, language, what, side, module } = sought;
    const { trees } = this;
    const isInside = (path: string) => module === undefined || this.modules.on(side, language).holds?.(module, path);
    return ensure(this.found, `${side} ${what} ${language.name} ${name} ${module}`, () => {
      const paths = side === "head" ? trees.mentions(name) : trees.snapshot(side).files;
      return [...paths.keys()].filter((path) => isInside(path) && this.declares(path, sought));
    });
  }

  private declares(path: string, { name, language, what, side }: Sought): boolean {
    const own = this.trees.languageAt(path, side);
    if (!own || !areKin(own, language)) return false;
    const keyword = what === "topDeclaration" && side === "head" ? own.topKeyword : undefined;
    if (keyword && !this.trees.mentions(keyword).has(path)) return false;
    const question = `${own.name} ${what} ${name}`;
    const pattern = ensure(this.patterns, question, () => own[what]?.(wholeWord(name)));
    if (!pattern) return false;
    const judge = () => this.text.hasLine(path, name, (line) => pattern.test(line), side);
    return this.textCache?.verdict(this.trees.bytesOf(path, side), question, judge) ?? judge();
  }
}
