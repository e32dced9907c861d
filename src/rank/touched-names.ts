// The names that a change touches, each weighted by how it does so and by how rare the name is.

import type { Change } from "../change/change.ts";
import { ensure, sum, unique } from "../collections.ts";
import { stemOf } from "../languages/paths.ts";
import { CONFIDENT } from "../resolve/links.ts";
import { linesFrom } from "../text/lines.ts";
import { namesIn } from "../text/words.ts";
import type { CodeSymbol, Place, SourceFile } from "../workspace/source-file.ts";
import { isLocal } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The ways in which a change can touch a name, and how much each counts when they are added up. */
export const TOUCHES = {
  gained: 1,
  lost: 1,
  /** It is lost, and no added line has it. */
  dropped: 0.5,
  kept: 0.6,
  written: 1,
  /** It names an edited definition, or an edited file. */
  edited: 1,
  file: 0.3,
  /** It stands near an edit, in a function that an edit calls, or at a call of an edited function. */
  around: 0.3,
  inCallee: 0.15,
  atCaller: 0.15,
};
export type Touch = keyof typeof TOUCHES;

const MOST = { edits: 60, editLines: 80, links: 20, bodyLines: 40, lineLength: 300 };
const AROUND_LINES = 12;
/** Other functions have locals of the same name, so the count of files says nothing of one. */
const RARITY_OF_LOCAL = 0.7;
const NAME = /([.>@'"]|::)?\$?([A-Za-z_][\w$]*)/.source;
const SUBSCRIPT = /['"]?\]?(?:\[[^\]]*\])?/.source;
const ASSIGNMENT = /\s*(?:[-+|&?:]{0,2}=(?![=>~])|\+\+|--|<<\s)/.source;
const MUTATION = /(?:\.|->)(?:add|append|clear|delete|insert|pop|push|put|remove|set|update)/.source;
/** A name, with the signs that it is a member and that the line gives it a value. */
const NAME_IN_USE = new RegExp(`${NAME}(?=(${SUBSCRIPT}(?:${ASSIGNMENT}|${MUTATION}))?)`, "gi");

export interface TouchedName {
  spelling: string;
  /** Each sums to 1 over all names. */
  weights: Partial<Record<Touch, number>>;
  /** All of them together. */
  weight: number;
  /** How many files have it. */
  holders: number;
  homes: Set<string>;
  /** Set for a local: it means nothing outside these functions. */
  scopes?: CodeSymbol[];
}

export interface Use {
  spelling: string;
  isMember: boolean;
  isWritten: boolean;
}

export function usesIn(code: string): Use[] {
  const [text, uses]: [string, Use[]] = [code.slice(0, MOST.lineLength), []];
  // This reads every line of every open file, and `matchAll` would copy the pattern for each.
  for (let match = NAME_IN_USE.exec(text); match; match = NAME_IN_USE.exec(text))
    uses.push({ spelling: match[2] ?? "", isMember: Boolean(match[1]), isWritten: Boolean(match[3]) });
  return uses;
}

export class TouchedNames {
  private readonly byKey = new Map<string, TouchedName>();
  private readonly bySpelling = new Map<string, TouchedName | undefined>();

  constructor(
    private readonly change: Change,
    private readonly workspace: Workspace,
  ) {
    this.readEdits();
    this.readLinks();
    const names = this.all;
    for (const { weights } of names) if (!weights.gained && !weights.kept) weights.dropped = weights.lost;
    for (const [touch, worth] of Object.entries(TOUCHES) as [Touch, number][]) {
      const whole = 0.5 + sum(names, ({ weights }) => weights[touch] ?? 0);
      for (const name of names.filter(({ weights }) => weights[touch])) {
        name.weights[touch] = (name.weights[touch] ?? 0) / whole;
        name.weight += worth * name.weights[touch];
      }
    }
  }

  get all(): TouchedName[] {
    return [...this.byKey.values()];
  }

  named(spelling: string): TouchedName | undefined {
    return ensure(this.bySpelling, spelling, () => this.byKey.get(keyOf(spelling)));
  }

  private readEdits(): void {
    const { edits } = this.change;
    const all = edits.files.flatMap((file) =>
      file.change.generated ? [] : file.substance.map((edit) => ({ file, edit })),
    );
    for (const { file, edit } of all.slice(0, MOST.edits)) {
      const { head, base, change } = file;
      const { headStart, added } = edit.hunk;
      const at = head && { file: head, line: headStart };
      const weight = file.importance ** 3;
      const [was, is] = [this.usesOn(base, edit.removed), this.usesOn(head, edit.added)];
      const [old, fresh] = [new Set(was.map(({ spelling }) => spelling)), new Set(is.map(({ spelling }) => spelling))];
      for (const use of [...was, ...is]) {
        const touch = !old.has(use.spelling) ? "gained" : fresh.has(use.spelling) ? "kept" : "lost";
        this.touch(touch, use, weight, at);
        if (use.isWritten) this.touch("written", use, weight, at);
      }
      const { line = 1, end = Infinity } = head?.symbolAt(headStart) ?? {};
      const around = linesFrom(
        Math.max(line, headStart - AROUND_LINES),
        Math.min(end, headStart + added + AROUND_LINES),
      );
      const unchanged = around.filter((near) => !file.added.has(near));
      for (const use of this.usesOn(head, unchanged)) this.touch("around", use, weight, at);
      for (const spelling of namesIn(stemOf(change.path))) this.touch("file", { spelling, isMember: true }, weight);
    }
    for (const { symbol, status } of [...edits.symbols.values()].slice(0, MOST.edits)) {
      const weight = symbol.file.isTestAt(symbol.line) ? 0 : status === "added" ? 0.3 : 1;
      this.touch("edited", { spelling: symbol.name, isMember: true }, weight, symbol);
    }
  }

  private readLinks(): void {
    const { fromAdded, fromRemoved, users } = this.change.links;
    const isSure = ({ confidence, file, line }: Place & { confidence: number }) =>
      confidence >= CONFIDENT && !file.isTestAt(line);
    const callees = unique([...fromAdded, ...fromRemoved].filter(isSure).map(({ target }) => target));
    for (const { file, line, end } of callees.filter(({ kind }) => kind === "function").slice(0, MOST.links)) {
      for (const use of this.usesOn(file, linesFrom(line + 1, Math.min(end, line + MOST.bodyLines))))
        this.touch("inCallee", use, 1, { file, line: end });
    }
    const callers = users.flatMap(({ callers, exposure }) => (exposure > 0 ? callers.filter(isSure) : []));
    for (const { file, line } of callers.slice(0, MOST.links)) {
      const holder = { spelling: file.symbolAt(line)?.name ?? "", isMember: true };
      for (const use of [holder, ...this.usesOn(file, [line])]) this.touch("atCaller", use, 1, { file, line });
    }
  }

  /** The lines are masked first, since a reason may quote a name. */
  private usesOn(file: SourceFile | undefined, lines: number[]): Use[] {
    return lines.slice(0, MOST.editLines).flatMap((line) => {
      if (!file || line > file.lines.length) return [];
      const shown = this.change.masker.line(file, line);
      return usesIn(file.codeOn(line)).filter(({ spelling }) => shown.includes(spelling));
    });
  }

  private touch(touch: Touch, use: Omit<Use, "isWritten">, weight: number, at?: Place): void {
    const { spelling, isMember } = use;
    if (spelling.length < 2 || weight === 0) return;
    const holder = at?.file.symbolAt(at.line);
    const isOwnLocal = (symbol: CodeSymbol) => isLocal(symbol) && symbol.parent === holder;
    const scope = !isMember && holder?.file.symbolsNamed(spelling).some(isOwnLocal) ? holder : undefined;
    const name = ensure(this.byKey, keyOf(spelling), (): TouchedName => {
      const holders = this.workspace.index.countFiles(spelling);
      return { spelling, weights: {}, weight: 0, holders, homes: new Set(), scopes: [] };
    });
    name.scopes = scope && name.scopes && unique([...name.scopes, scope]);
    if (at) name.homes.add(at.file.path);
    const rarity = scope ? RARITY_OF_LOCAL : this.workspace.text.rarity(spelling);
    name.weights[touch] = Math.max(name.weights[touch] ?? 0, weight * rarity ** 2);
  }
}

/** A field, its accessors and its key in another case are one thing: `_maxSize`, `getMaxSize`, `max_size`. */
function keyOf(spelling: string): string {
  return spelling
    .replace(/^\$?(?:[gsGS]et|is|m)(?=[A-Z_])/, "")
    .replace(/[_$]/g, "")
    .toLowerCase();
}
