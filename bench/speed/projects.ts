import { gitLines } from "../git.ts";

export interface Project {
  name: string;
  tip: string;
  source: string;
  /** For the reference search. It must occur in the project. */
  word: string;
}

export const SYMPY: Project = { name: "sympy/sympy", tip: "e950d313a932", source: "*.py", word: "fraction" };

export const PROJECTS: Project[] = [
  { name: "honojs/hono", tip: "28a9c128912d", source: "*.ts", word: "router" },
  SYMPY,
  { name: "rust-lang/rust-analyzer", tip: "d2e55da49132", source: "*.rs", word: "syntax" },
];

/** The newest commits up to the pinned one that change source, merges aside. */
export function commitsOf(clone: string, { tip, source }: Project, count: number): string[] {
  return gitLines(clone, "rev-list", "--no-merges", `--max-count=${count}`, tip, "--", source);
}
