// How much a change to a definition concerns each of its users, given what the change does and how they use it.

import { bestFirst } from "../collections.ts";
import { isCatch } from "../languages/line-looks.ts";
import type { Link } from "../resolve/links.ts";
import { sourceOf } from "../syntax/tree.ts";
import { lexemesOf, listAfter } from "../text/lexemes.ts";
import { linesFrom } from "../text/lines.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";
import { isType } from "../workspace/symbols.ts";
import { type Condition, sets } from "./conditions.ts";
import type { Parameter } from "./declaration.ts";
import type { Effect, EffectKind, Effects } from "./effects.ts";

export interface Concern {
  /** From 0 to 1. */
  level: number;
  /** What singles this use out from the others, if anything does. */
  because?: "omits" | "passes" | "leaves-unset" | "uses-result" | "catches";
  /** The parameter that it is about. */
  parameter?: string;
}

/** The levels: a use that the effect singles out, any use of what changed, and one that it cannot reach. */
export const [SINGLED_OUT, GENERAL, UNREACHED] = [1, 0.8, 0.02];
const CALL_LINES = 8;
const LINES_TO_CATCH = 12;

/** How much each effect concerns a user of whom nothing more is known. */
const EXPOSURES: Record<EffectKind, number> = {
  "comments-only": 0,
  added: 1,
  removed: 1,
  renamed: 1,
  moved: 1,
  "parameter-added": 1,
  "parameter-removed": 1,
  "parameter-changed": 1,
  "default-changed": 1,
  "result-changed": 1,
  "null-added": 1,
  "throws-changed": 1,
  "member-added": 0.3,
  "member-removed": 0.3,
  "case-added": 1,
  "case-removed": 1,
  "value-changed": 0.6,
  "visibility-changed": 0.4,
  "body-changed": 1,
};

/** From 0 to 1: how likely the change is to matter to the definition's users at all. */
export function exposureOf(symbol: CodeSymbol, effects: Effects | undefined): number {
  const most = Math.max(0, ...(effects?.list ?? []).map(({ kind }) => EXPOSURES[kind]));
  if (symbol.file.side === "base") return most;
  return most * (isType(symbol) ? 0.25 : 1) * (symbol.file.isTestAt(symbol.line) ? 0.4 : 1);
}

export function concernOf(link: Link, effects: Effects | undefined): Concern {
  const call = link.usage === "call" && link.target.kind === "function" ? callAt(link) : undefined;
  if (!call || !effects) return { level: GENERAL };
  const inBody: Effect[] = [
    ...(effects.editsResult ? [{ kind: "result-changed" } as const] : []),
    ...(effects.editsErrors ? [{ kind: "throws-changed" } as const] : []),
  ];
  const byEffect = [...inBody, ...effects.list].map((effect) => concernWith(effect, effects, call, link));
  return bestFirst(byEffect, ({ level }) => level)[0] ?? { level: GENERAL };
}

/** The same for calls that pass the same kinds of argument, and treat the result alike. */
export function mannerOf(link: Link): string {
  const { positional = [], keywords = [] } = link.reference?.call ?? {};
  const kinds = positional.map((term) => (term.is === "literal" || term.is === "scope" ? term.is : ""));
  return [link.usage, ...kinds, ...keywords, callAt(link)?.usesResult].join();
}

interface CallText {
  /** The text of the argument for a parameter. Undefined when the call leaves it out. */
  argumentFor(parameter: Parameter): string | undefined;
  /** Some argument is spread or out of sight, so any parameter may be given. */
  isOpen: boolean;
  usesResult: boolean;
}

/** Whether the call's arguments show that code under these conditions does not run. */
export function avoids(call: CallText, conditions: Condition[]): boolean {
  return !call.isOpen && conditions.some((condition) => isSetBy(call, condition) === !condition.whenSet);
}

function isSetBy(call: CallText, { parameter, unset }: Condition): boolean | undefined {
  return sets(call.argumentFor(parameter) ?? (parameter.fallback && sourceOf(parameter.fallback)), unset);
}

function concernWith({ kind, name, parameter }: Effect, { conditions }: Effects, call: CallText, link: Link): Concern {
  if (kind === "default-changed" && parameter && !call.isOpen) {
    const isOmitted = call.argumentFor(parameter) === undefined;
    return isOmitted ? { level: SINGLED_OUT, because: "omits", parameter: name } : { level: UNREACHED };
  }
  const isInBody = /^(body|null|throws)-/.test(kind) || (!name && kind === "result-changed");
  const [condition] = conditions;
  if (isInBody && condition && !call.isOpen) {
    if (avoids(call, conditions)) return { level: UNREACHED };
    const { parameter, whenSet } = condition;
    const because = call.argumentFor(parameter) === undefined ? "omits" : whenSet ? "passes" : "leaves-unset";
    if (parameter.isOptional || isSetBy(call, condition) === whenSet)
      return { level: SINGLED_OUT, because, parameter: parameter.name };
  }
  if (kind === "result-changed" || kind === "null-added")
    return call.usesResult ? { level: name ? SINGLED_OUT : 0.9, because: "uses-result" } : { level: UNREACHED };
  if (kind === "throws-changed" && isInTry(link)) return { level: SINGLED_OUT, because: "catches" };
  return { level: EXPOSURES[kind] > 0 ? GENERAL : 0 };
}

/** Reads the call as text, since a tree for each of a function's many calls would cost too much. */
export function callAt({ file, line, reference }: Link): CallText | undefined {
  const { name, call } = reference ?? {};
  if (!name || !call) return undefined;
  const text = linesFrom(line, line + CALL_LINES - 1).map((at) => file.codeOn(at));
  const list = listAfter(name, lexemesOf(text));
  if (!list) return undefined;
  const hasLabels = file.language?.binding?.skipsByLabel;
  const isKeyword = ([word = "", sign]: string[]) =>
    hasLabels ? sign === ":" : (sign === "=" || sign === ":") && call.keywords.includes(word);
  // A line that holds nothing before the name but its receiver is a statement, unless it goes on from the line above.
  const standsAlone = list.before.every(
    (lexeme) => /^([\w$]+|\.|::|->)$/.test(lexeme) && !/^(return|yield|if|while|assert|not|in)$/.test(lexeme),
  );
  const isInExpression =
    /[(,=[]$|=>$/.test(file.codeOn(line - 1).trim()) ||
    (/^[.?[,)}]$/.test(list.after[0] ?? "") && !/^\s*\}/.test(text[1] ?? ""));
  const argumentFor = ({ label, position, holder }: Parameter): string[] | undefined => {
    if (holder) {
      const options = argumentFor(holder);
      const isPlain = options?.[0] === "{" && !options.join("").includes("...");
      return isPlain && !options.includes(label ?? "") ? undefined : options;
    }
    const named = list.items.find((item) => isKeyword(item) && item[0] === label)?.slice(2);
    return named || (hasLabels && label) ? named : list.items.filter((item) => !isKeyword(item))[position ?? -1];
  };
  return {
    isOpen: call.isOpen === true || list.items.length < call.positional.length + call.keywords.length,
    usesResult: !standsAlone || isInExpression || (file.language?.returnsLastValue === true && list.after[0] !== ";"),
    argumentFor: (parameter) => argumentFor(parameter)?.join(" "),
  };
}

function isInTry({ file, line }: Link): boolean {
  const last = Math.min(line + LINES_TO_CATCH, file.symbolAt(line)?.end ?? line);
  return linesFrom(line, last).some((at) => isCatch(file.codeOn(at)));
}
