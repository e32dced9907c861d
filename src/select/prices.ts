// What selection needs to know of the output's form: how many tokens each piece costs. `render/` supplies it.

import type { SourceFile } from "../workspace/source-file.ts";
import type { Choice } from "./needs.ts";

/** The line that opens a run of lines. */
export const MARKER_COST = 6;
/** The line that stands for removed lines which are not shown. */
export const FOLD_COST = 7;

/** Estimates, each from its piece alone. The rendered whole is counted afterwards. */
export interface Prices {
  line(file: SourceFile, line: number, mark?: " " | "+" | "-"): number;
  /** A file's heading, and the fence round its code. */
  heading(path: string): number;
  /** What is said above a fragment: its name, and why it is shown. */
  remark(choice: Choice): number;
}
