import { ascending } from "../text/lines.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { CodeSymbol } from "../workspace/symbols.ts";
import type { Cover } from "./utility.ts";
import type { Extract } from "./views.ts";

export type Role = "changed" | "definition" | "caller" | "test" | "config" | "doc" | "related";

/** Lines that could be shown, and why. */
export interface Offer {
  file: SourceFile;
  symbol?: CodeSymbol;
  role: Role;
  reason: string;
  /** Suggested by ranking. Its reason gives way to that of a stated link. */
  isInferred?: boolean;
  extracts: Extract[];
}

export interface WeightedOffer {
  weight: number;
  offer: Offer;
}

export interface View extends Omit<Offer, "extracts"> {
  /** Views with one key are printed as one fragment. */
  key: object;
  lines: number[];
  covers: Cover[];
}

/** What a reader needs, and every view that meets some of it. */
export class Needs {
  readonly weights: number[] = [];
  /** The needs that the graph states, as against those that ranking suggests. Coverage is their share. */
  readonly direct: number[] = [];
  readonly views: View[] = [];

  /** Any one of the offers meets the need. */
  add(weight: number, offers: Offer[], { direct } = { direct: false }): void {
    const need = this.weights.push(weight) - 1;
    if (direct) this.direct.push(need);
    for (const { extracts, ...offer } of offers) {
      const key = offer.symbol ?? offer.file.fragmentAt(extracts[0]?.lines.at(-1) ?? 1) ?? offer;
      for (const { lines, strength } of extracts) {
        if (lines.length > 0) this.views.push({ ...offer, key, lines: ascending(lines), covers: [[need, strength]] });
      }
    }
  }
}
