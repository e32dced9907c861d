import { countTokens as countO200k } from "gpt-tokenizer/encoding/o200k_base";

/** The yardstick counts for itself, so that a fault in diffhalo's counter cannot hide. */
export function countTokens(text: string): number {
  return countO200k(text, { disallowedSpecial: new Set() });
}

/** The whole numbers from `start` to `end`, inclusive. */
export function span(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start + 1) }, (_, offset) => start + offset);
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
