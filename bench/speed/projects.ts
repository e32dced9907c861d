import { isQuiet } from "../../src/change/edit-set.ts";
import { openChange } from "../../src/workspace/open.ts";
import { gitLines } from "../git.ts";

export interface Project {
  name: string;
  tip: string;
  source: string;
  /** For the reference search. It must occur in the project. */
  word: string;
  /** A line of source, for an edit between two checks. */
  edit: string;
}

export const SYMPY: Project = {
  name: "sympy/sympy",
  tip: "e950d313a932",
  source: "*.py",
  word: "fraction",
  edit: "more = 1",
};

export const PROJECTS: Project[] = [
  { name: "honojs/hono", tip: "28a9c128912d", source: "*.ts", word: "router", edit: "export const more = 1;" },
  SYMPY,
  { name: "rust-lang/rust-analyzer", tip: "d2e55da49132", source: "*.rs", word: "syntax", edit: "const MORE: u8 = 1;" },
  // An application, with a React front end.
  { name: "indico/indico", tip: "b8f1fde8b81b", source: "*.jsx", word: "event", edit: "export const more = 1;" },
];

/** The newest commits up to the pinned one that change source, merges aside. */
export function commitsOf(clone: string, { tip, source }: Project, count: number): string[] {
  return gitLines(clone, "rev-list", "--no-merges", `--max-count=${count}`, tip, "--", source);
}

const MOST_TRIED = 2000;

/** The newest commits up to the pinned one that change only comments, layout and prose, merges aside. */
export async function quietCommitsOf(clone: string, { tip }: Project, count: number): Promise<string[]> {
  const quiet: string[] = [];
  for (const commit of gitLines(clone, "rev-list", "--no-merges", `--max-count=${MOST_TRIED}`, tip)) {
    const { workspace } = await openChange({ repo: clone, range: `${commit}^!`, options: { history: 0 } }, () => false);
    if (isQuiet(workspace) && quiet.push(commit) === count) break;
  }
  return quiet;
}
