// One end of a name, as a reader finds it in one file.

import type { Arguments } from "./arguments.ts";

export interface Found {
  name: string;
  line: number;
  /** Where what it declares ends. An edit up to here is an edit to it. Unset: its own line. */
  lastLine?: number;
  /** What it belongs to: a column's table, a field's message, a route's method. */
  within?: string;
  /** More that its own family needs, such as a dependency's version. */
  detail?: string;
  /** An input that has no default. */
  isRequired?: boolean;
  /** A model in code declares it, and no migration or SQL. */
  isModel?: boolean;
  /** The table that a column's model names for itself. */
  table?: string;
  /** A job's parameters, as they are written. */
  takes?: string[];
  /** What a job's sender passes, where all of that is written out. */
  passes?: Arguments;
  /** The function that serves it, where that is written elsewhere, and a word for the class or module that holds it. */
  handler?: { name: string; holder: string; folder?: string };
  /** It may look like a use by chance, so it is never reported as naming nothing. */
  isLoose?: boolean;
  /** An edit to the declaration seldom matters to it, as one to a layout to each page. */
  isMinor?: boolean;
  /** It tells of the past, as a migration does, and so stays when the name goes. */
  isHistory?: boolean;
}
