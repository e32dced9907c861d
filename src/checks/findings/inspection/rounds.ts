// A search that finds more to seek, such as a subclass or an export under another name, goes on in rounds.

import type { Lead } from "../../lead.ts";

/** Has `next` sought in the next round, unless something with that key has been passed on before. */
export type PassOn<T> = (key: string, next: T) => void;

export function searchInRounds<T>(first: T[], searchRound: (round: T[], passOn: PassOn<T>) => Lead[]): Lead[] {
  const found: Lead[][] = [];
  const seen = new Set<string>();
  for (let round = first; round.length > 0; ) {
    const later: T[] = [];
    const passOn: PassOn<T> = (key, next) => {
      if (!seen.has(key)) later.push(next);
      seen.add(key);
    };
    found.push(searchRound(round, passOn));
    round = later;
  }
  return found.flat();
}
