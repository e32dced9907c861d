/** A name in the source. The line counts from 1; the column from 0, in UTF-16 units. */
export interface Site {
  path: string;
  line: number;
  column: number;
  name: string;
}

/** Where a definition's name is written. Its path is absolute. */
export interface Place {
  path: string;
  line: number;
}

/** Stands for a definition that is certainly no symbol of the project: a built-in, or a module itself. */
export const ELSEWHERE: Place = { path: "/", line: 0 };

/** For each site, its definitions. None means that the checker cannot tell. */
export type Checker = (root: string, sites: Site[], scratch: string) => Place[][] | Promise<Place[][]>;
