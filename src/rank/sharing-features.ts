// Describes by numbers how much of the change's names a line has, and the lines, the definition and the file round it.

import { ensure, sum } from "../collections.ts";
import { linesFrom } from "../text/lines.ts";
import { linesOf } from "../workspace/fragments.ts";
import type { Fragment, Place, SourceFile } from "../workspace/source-file.ts";
import type { Numbers } from "./forest.ts";
import type { Mention, SharedNames } from "./shared-names.ts";
import { TOUCHES, type Touch, type TouchedName } from "./touched-names.ts";

const [NEAR, FAR] = [2, 8];
const EACH_TOUCH = Object.keys(TOUCHES) as Touch[];

const weightOf = ({ name, share }: Mention) => name.weight * share;

export class SharingDescriber {
  private readonly fragments = new Map<Fragment, Numbers>();
  private readonly totals = new Map<SourceFile, Float64Array>();

  constructor(private readonly names: SharedNames) {}

  /** The weight that falls on these lines. */
  weightOn(file: SourceFile, first: number, last: number): number {
    const totals = ensure(this.totals, file, () => {
      const mentions = this.names.mentionsIn(file);
      const running = new Float64Array(file.lines.length + 1);
      for (const line of linesFrom(1, file.lines.length))
        running[line] = (running[line - 1] ?? 0) + sum(mentions.get(line) ?? [], weightOf);
      return running;
    });
    const upTo = (line: number) => totals[Math.max(0, Math.min(line, file.lines.length))] ?? 0;
    return upTo(last) - upTo(first - 1);
  }

  ofLine({ file, line }: Place): Numbers {
    const numbers = describe(this.names.mentionsIn(file).get(line) ?? []);
    numbers.justAbove = this.weightOn(file, line - NEAR, line - 1);
    numbers.justBelow = this.weightOn(file, line + 1, line + NEAR);
    numbers.above = this.weightOn(file, line - FAR, line - 1);
    numbers.below = this.weightOn(file, line + 1, line + FAR);
    numbers.near = this.weightOn(file, line - NEAR, line + NEAR);
    return numbers;
  }

  ofFragment(fragment: Fragment): Numbers {
    return ensure(this.fragments, fragment, () => {
      const { file, symbol } = fragment;
      const [lines, mentions] = [linesOf(fragment), this.names.mentionsIn(file)];
      const numbers = describe(lines.flatMap((line) => mentions.get(line) ?? []));
      const own = symbol && this.names.touched.named(symbol.name);
      for (const touch of EACH_TOUCH)
        numbers[`${touch}Name`] = own ? (own.weights[touch] ?? 0) / Math.max(1, own.holders) : 0;
      numbers.ownerName = (symbol?.parent && this.names.touched.named(symbol.parent.name)?.weight) ?? 0;
      numbers.density = (numbers.weight ?? 0) / (5 + lines.length);
      numbers.inFile = this.weightOn(file, 1, file.lines.length);
      numbers.shareOfFile = (numbers.weight ?? 0) / (numbers.inFile || 1);
      return numbers;
    });
  }
}

function describe(mentions: Mention[]): Numbers {
  if (mentions.length === 0) return {};
  const weightWhere = (test: (mention: Mention) => unknown) => sum(mentions.filter(test), weightOf);
  const numbers: Numbers = {
    weight: sum(mentions, weightOf),
    best: mentions.reduce((best, mention) => Math.max(best, weightOf(mention)), 0),
    rarest: mentions.reduce(
      (best, { name }) => Math.max(best, name.scopes ? 0 : name.weight / Math.max(1, name.holders)),
      0,
    ),
    names: sum(new Set(mentions.map(({ name }) => name)), ({ weight }) => weight),
    writes: weightWhere(({ isWritten }) => isWritten),
    members: weightWhere(({ isMember }) => isMember),
    locals: weightWhere(({ name }) => name.scopes),
    // Unlike the others, this does not fall as the change grows.
    fewestHolders: mentions.reduce(
      (best, { name }) => Math.max(best, isOnEditedLine(name) ? 1 / Math.max(1, name.holders) : 0),
      0,
    ),
    // One side gives a value that the other reads.
    flows: weightWhere(({ name, isWritten }) => isWritten !== Boolean(name.weights.written) && !name.scopes),
  };
  for (const touch of EACH_TOUCH)
    numbers[touch] = sum(mentions, ({ name, share }) => (name.weights[touch] ?? 0) * share);
  return numbers;
}

function isOnEditedLine({ weights, scopes }: TouchedName): boolean {
  return !scopes && Boolean(weights.gained || weights.lost || weights.edited);
}
