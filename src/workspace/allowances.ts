// How much work each step may do. Work is counted in bytes, cached or not, so the result is the same on any machine.

/** The bytes that each step may parse before it stops opening files. No step can spend another's. */
export const ALLOWANCES = {
  changedFiles: 800_000,
  movedFiles: 150_000,
  /** For each file that the checks for findings read. */
  checkedFile: 10_000_000,
  /** Opening the files that findings are reported in. */
  placesOfFindings: 600_000,
  focus: 1_000_000,
  addedLines: 700_000,
  users: 320_000,
  implementations: 60_000,
  removedLines: 60_000,
  linesAround: 30_000,
  failingTests: 300_000,
  eachTextProvider: 60_000,
  leftovers: 300_000,
  namedLinks: 150_000,
  lists: 150_000,
  hints: 100_000,
  reachedFromTests: 60_000,
  hintedFiles: 100_000,
  twins: 600_000,
  /** The files that share most names with the changed lines. */
  sharingFiles: 80_000,
  companionFiles: 20_000,
  /** The files that rank highest before any is parsed. */
  promisingFiles: 60_000,
  /** Growing the graph from its best fragments. */
  expansion: 10_000,
  askedSymbol: 200_000,
  askedReferences: 2_000_000,
  /** A task opens its most promising files to find its seeds, and then the next ones for the graph. */
  taskSeedFiles: 260_000,
  taskFiles: 260_000,
  taskExpansion: 120_000,
  taskPlaces: 250_000,
  taskLinks: 120_000,
  taskUsers: 120_000,
  taskClosure: 80_000,
  outsideAnyStep: 2_500_000,
};

export type Step = keyof typeof ALLOWANCES;

/** The bytes that the checks parse before they go on in a new workspace, and those that one search may parse in all. */
export const CHECK_LIMITS = { workspace: 2_000_000, search: 256_000_000 };
/** The bytes that a search for users may parse in files that are open already, once its step may open no more. */
export const OPEN_FILES_ALLOWANCE = 150_000;
/** What each step may search as plain text. */
const TEXT_SEARCH_ALLOWANCE = 30_000_000;
/** What the search for routes, templates and other names may read as plain text. */
export const NAMES_ALLOWANCE = 12_000_000;
/** A step past its allowance may parse this much more of the files that it has opened. Cut short, they would mislead. */
const TO_FINISH = 1_700_000;

/** Counts what is parsed and searched, and says when the current step must stop. */
export class WorkMeter {
  bytes = 0;
  files = 0;
  /** What the current step may still search as plain text. */
  searchable = TEXT_SEARCH_ALLOWANCE;
  /** The steps that used up an allowance. */
  readonly exhausted = new Set<Step>();
  private ceiling = ALLOWANCES.outsideAnyStep;
  private mayOpen = true;

  spend<T>(step: Step, task: () => T): T {
    const left = this.ceiling - this.bytes;
    const { searchable } = this;
    this.ceiling = this.bytes + ALLOWANCES[step];
    this.searchable = TEXT_SEARCH_ALLOWANCE;
    const result = task();
    if (this.searchable < 0 || this.bytes >= this.ceiling) this.exhausted.add(step);
    this.ceiling = this.bytes + left;
    this.searchable = searchable;
    return result;
  }

  /** Runs a task that sees only the files that are open already. */
  withoutOpening<T>(task: () => T): T {
    const before = this.mayOpen;
    this.mayOpen = false;
    const result = task();
    this.mayOpen = before;
    return result;
  }

  get canOpenMore(): boolean {
    return this.mayOpen && this.bytes < this.ceiling;
  }

  get canParse(): boolean {
    return this.bytes < this.ceiling + TO_FINISH;
  }
}
