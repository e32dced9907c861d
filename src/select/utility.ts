// What a set of choices is worth: each need counts once, by the best choice that meets it.

import type { Options } from "../config/options.ts";
import type { Choice } from "./needs.ts";

type Offer = Pick<Choice, "need" | "strength">;

const PHI: Record<Options["phi"], (strength: number) => number> = {
  sqrt: Math.sqrt,
  min: (strength) => Math.min(strength, 1),
};

/** `U(S)`: the sum over needs of weight times phi of the best offer in S. It is monotone and submodular. */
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

  gain({ need, strength }: Offer): number {
    return (this.weights[need] ?? 0) * Math.max(0, this.phi(strength) - this.metOf(need));
  }

  add(offer: Offer): void {
    this.total += this.gain(offer);
    this.met[offer.need] = Math.max(this.metOf(offer.need), this.phi(offer.strength));
  }

  metOf(need: number): number {
    return this.met[need] ?? 0;
  }
}
