// What a set of choices is worth: each need counts once, by the best choice that meets it.

import type { Options } from "../config/options.ts";

/** How well an item meets one need, from 0 to 1. Needs are named by their index. */
export type Cover = [need: number, strength: number];

const PHI: Record<Options["phi"], (strength: number) => number> = {
  sqrt: Math.sqrt,
  min: (strength) => Math.min(strength, 1),
};

/** `U(S)`: the sum over needs of weight times phi of the best cover in S. It is monotone and submodular. */
export class Utility {
  total = 0;
  private readonly met: number[];
  private readonly phi: (strength: number) => number;

  constructor(
    private readonly weights: readonly number[],
    phi: Options["phi"],
  ) {
    this.met = weights.map(() => 0);
    this.phi = PHI[phi];
  }

  /** An item may cover each need once. */
  gain(covers: readonly Cover[]): number {
    let gain = 0;
    for (const [need, strength] of covers) {
      gain += (this.weights[need] ?? 0) * Math.max(0, this.phi(strength) - this.metOf(need));
    }
    return gain;
  }

  add(covers: readonly Cover[]): void {
    this.total += this.gain(covers);
    for (const [need, strength] of covers) this.met[need] = Math.max(this.metOf(need), this.phi(strength));
  }

  metOf(need: number): number {
    return this.met[need] ?? 0;
  }
}
