// How alike two bits of code are: by the words, and the pairs of words, that they share. Rare words count for more.

import { ensure, sum } from "../collections.ts";
import { wordsOf } from "../files/keys.ts";
import { isComment } from "../languages/line-looks.ts";
import { linesFrom } from "../text/lines.ts";

/** The words and pairs of a text, each with its weight. */
export type Profile = Map<string, number>;

const MAX_LINE_LENGTH = 300;
const CONTEXT_LINES = 3;
const PIECE = /[A-Za-z_$][\w$]*|\d+|[^\s\w,;"'`]/g;
const WEIGHTS = { commonName: 0.15, number: 0.4, sign: 0.1 };

export class Profiles {
  private readonly known = new Map<string, Profile>();

  constructor(private readonly text: { rarity(name: string): number }) {}

  of(lines: string[]): Profile {
    const each = lines.map((line) => ensure(this.known, line, () => this.read(line.slice(0, MAX_LINE_LENGTH))));
    return each.length === 1 && each[0] ? each[0] : new Map(each.flatMap((profile) => [...profile]));
  }

  at(lines: readonly string[], numbers: number[]): Profile {
    return this.of(numbers.map((line) => lines[line - 1] ?? ""));
  }

  private read(line: string): Profile {
    const profile: Profile = new Map();
    let [last, lastWeight] = ["", 0];
    for (const piece of line.match(PIECE) ?? []) {
      const isName = /^[A-Za-z_$]/.test(piece);
      const weight = isName
        ? WEIGHTS.commonName + this.text.rarity(piece)
        : /\d/.test(piece)
          ? WEIGHTS.number
          : WEIGHTS.sign;
      profile.set(piece, weight);
      if (last) profile.set(`${last} ${piece}`, (weight + lastWeight) / 4);
      // `minWidth` and `maxWidth` are half alike.
      const words = isName ? wordsOf(piece) : [];
      if (words.length > 1) for (const word of words) profile.set(`-${word}`, weight / words.length);
      [last, lastWeight] = [piece, weight];
    }
    return profile;
  }
}

export function weightOf(profile: Profile): number {
  return sum(profile.values(), (weight) => weight);
}

/** From 0 to 1: how much of `part` is in `whole`. */
export function shareIn(part: Profile, whole: Profile): number {
  return sharedWeight(part, whole) / (weightOf(part) || 1);
}

/** From 0 to 1. */
export function likeness(a: Profile, b: Profile): number {
  return (2 * sharedWeight(a, b)) / (weightOf(a) + weightOf(b) || 1);
}

export function without(profile: Profile, other: Profile): Profile {
  return new Map([...profile].filter(([piece]) => !other.has(piece)));
}

function sharedWeight(a: Profile, b: Profile): number {
  let shared = 0;
  for (const [piece, weight] of a) if (b.has(piece)) shared += weight;
  return shared;
}

/** The nearest few lines with words, outside comments: above `line` for a step of -1, and below it for 1. */
export function wordyLines(lines: readonly string[], line: number, step: number): number[] {
  const near = linesFrom(1, 3 * CONTEXT_LINES).map((distance) => line + step * distance);
  return near.filter((at) => /\w/.test(lines[at - 1] ?? "") && !isComment(lines[at - 1] ?? "")).slice(0, CONTEXT_LINES);
}
