// A gap is a list that lacks what the change adds. Each sort of list has its own way to find them.

import type { Lead } from "../lead.ts";

export interface Gap extends Omit<Lead, "kind" | "rule"> {
  /** What the list holds. Each sort has a confidence of its own. */
  of: string;
}
