// What either sort of rule reports. It names its places by path, since a rule may be about a file that has no text.

export interface Breach {
  /** What must change. Unset: the cause itself. */
  place?: { path: string; line: number };
  cause: { path: string; line: number };
  subject: string;
  message: string;
}
