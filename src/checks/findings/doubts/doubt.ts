// A check suspects a break when it cannot find a name or an argument. That is no proof, since something that we do not
// read may supply it. Each file here looks for one sort of supplier, and only a suspicion with no doubt is a finding.

export interface Doubt {
  /**
   * - `possible`: nothing shows that it happens, so the suspicion becomes a lead.
   * - `unchecked`: a tool or a file that we cannot follow probably supplies it, and the output says so.
   * - `likely`: the code shows what takes its place, so nobody needs to look.
   */
  weight: "possible" | "unchecked" | "likely";
  /** Ends the sentence "This breaks, unless ...". */
  unless?: string;
}

/** A test that came to nothing gives a false value, so that each can be written as `condition && doubt`. */
export type Doubts = (Doubt | false | undefined | "")[];

export const LIKELY: Doubt = { weight: "likely" };
export const UNCHECKED: Doubt = { weight: "unchecked" };

export function possible(unless: string): Doubt {
  return { weight: "possible", unless };
}

export function strongest(doubts: Doubts): Doubt | undefined {
  const raised = doubts.filter((doubt) => typeof doubt === "object");
  const of = (wanted: Doubt["weight"]) => raised.find(({ weight }) => weight === wanted);
  return of("unchecked") ?? of("likely") ?? of("possible");
}

/** `isSupplied` is costly, so it is asked only when no doubt is likely yet. */
export function strongestOr(doubts: Doubts, isSupplied: () => boolean): Doubt | undefined {
  const doubt = strongest(doubts);
  return doubt !== LIKELY && isSupplied() ? LIKELY : doubt;
}
