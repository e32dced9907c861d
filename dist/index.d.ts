// Generated from src/index.ts by `npm run bundle`.

/** A change, with the code needed to understand it, within the budget. */
export declare function diffContext(request: DiffRequest): Promise<Context>;

/** That context, and the change in at most `maxPacks` packs of the same budget: `[whole]` if its diff fits in one. */
export declare function diffPacks(request: DiffRequest, maxPacks: number): Promise<{
  whole: Context;
  packs: Array<Context>;
}>;

/** The code that a task in words needs, within the budget. */
export declare function taskContext(request: TaskRequest): Promise<Context>;

/** One symbol's definition, callers, tests and dependencies, within the budget. */
export declare function symbolContext(request: SymbolRequest): Promise<Context>;

/** The graph that was explored round a change. */
export declare function changeGraph(request: DiffRequest): Promise<Neighbourhood>;

/** `find_references`, `read_code`, `search_code` and `check`, to hand to a model. Unset `range`: the working tree. */
export declare function agentTools(request: DiffRequest): Array<AgentTool>;

export type Options = {
  budget?: number | undefined;
  ignore?: Array<string> | undefined;
  focus?: Array<string> | undefined;
  history?: number | undefined;
  alpha?: number | undefined;
  tau?: number | undefined;
  phi?: "min" | "sqrt" | undefined;
  strategy?: "auto" | "bm25" | "graph" | "grep" | "repo-map" | "tfidf" | undefined;
  closure?: boolean | undefined;
  depth?: number | undefined;
  success?: number | undefined;
  redact?: boolean | undefined;
  weights?: undefined | {
    call?: number | undefined;
    reference?: number | undefined;
    modifies?: number | undefined;
    type?: number | undefined;
    inherits?: number | undefined;
    overrides?: number | undefined;
    containment?: number | undefined;
    import?: number | undefined;
    test?: number | undefined;
    config?: number | undefined;
    documents?: number | undefined;
    "co-change"?: number | undefined;
    lexical?: number | undefined;
    reverse?: number | undefined;
  };
  rules?: Array<{
    if: Array<string>;
    then: Array<string>;
    message?: string | undefined;
  }> | undefined;
  "fail-on"?: Array<"dangling-reference" | "missing-implementation" | "stale-caller" | "stale-mention" | "team-rule" | "unchecked" | "usual-companion"> | undefined;
  "comment-on"?: "changes" | "leads" | undefined;
  drafts?: boolean | undefined;
  "skip-label"?: string | undefined;
};

/** A failure whose message is one line: the cause, then the remedy. */
export declare class DiffhaloError extends Error {
  constructor(code: FailureCode, cause: string, options?: undefined | {
    cause?: unknown;
    remedy?: string | undefined;
  });
  name: "DiffhaloError";
  /** True when the caller's input is at fault, rather than the machine or a service. */
  badInput: boolean;
  /** The message without its remedy. */
  problem: string;
  code: FailureCode;
}

export type FailureCode = "bad-arguments" | "bad-cases" | "bad-config" | "bad-event" | "bad-model" | "bad-option" | "bad-path" | "bad-proxy" | "bad-setting" | "bad-task" | "bad-test-report" | "bad-workflow" | "cannot-patch" | "cannot-read" | "cannot-write" | "failing-conflict" | "failing-cut-short" | "failing-findings" | "failing-generated" | "failing-syntax" | "failing-unread" | "fetch-failed" | "fetch-interrupted" | "forge-failed" | "forge-refused" | "git-failed" | "git-missing" | "incomplete-clone" | "no-cases" | "no-default-branch" | "no-merge-base" | "no-patch" | "no-pull" | "no-remote" | "no-token" | "no-working-tree" | "not-a-repository" | "nothing-to-compare" | "other-host" | "patches-left" | "unknown-ref" | "unknown-symbol" | "unmerged" | "untrusted-repository" | "usage";

/** A test case that failed or raised an error. Only its name is needed; the rest helps to find it. */
export type FailingTest = {
  name: string;
  /** Its class, module or package, and the suite round it. */
  suite?: string | undefined;
  file?: string | undefined;
  message?: string | undefined;
  /** The failure's text, whose `path:line` pairs say where it failed. */
  trace?: string | undefined;
};

export type Format = "codequality" | "html" | "json" | "markdown" | "sarif" | "yaml";

/** The text of a context in one format. */
export declare function format(context: Context, name: Format): Promise<string>;

export type NeighbourhoodNode = {
  id: string;
  path: string;
  side: "base" | "head";
  line: number;
  symbol: null | string;
  changed: boolean;
  rank: number;
  edges: Array<{
    to: string;
    kind: "call" | "co-change" | "config" | "containment" | "documents" | "import" | "inherits" | "lexical" | "modifies" | "overrides" | "reference" | "test" | "type";
    confidence: number;
  }>;
};

export type Result = {
  schemaVersion: 1;
  base: null | string;
  head: null | string;
  budget: number;
  tokens: number;
  stop: "budget" | "exhausted" | "fragment-limit" | "low-gain";
  coverage: number;
  files: Array<{
    path: string;
    status: "added" | "deleted" | "modified" | "renamed";
    added: number;
    removed: number;
    previousPath?: string | undefined;
    note?: string | undefined;
  }>;
  symbols: Array<ResultSymbol>;
  fragments: Array<ResultFragment>;
  history: {
    window: number;
    shallow: boolean;
    commits: Array<{
      id: string;
      date: string;
      subject: string;
      paths: Array<string>;
      fixes: Array<string>;
      mentions: Array<string>;
    }>;
  };
  leads: Array<ResultLead>;
  moreLeads: Array<string>;
  dismissed: Array<string>;
  forOthers: Array<{
    kind: string;
    name: string;
    path: string;
    side: "base" | "head";
    line: number;
    gained?: Array<string> | undefined;
    lost?: Array<string> | undefined;
    effects?: Array<{
      kind: string;
      name?: string | undefined;
    }> | undefined;
    calls?: undefined | {
      found: number;
      edited: number;
    };
  }>;
  findings: Array<ResultFinding>;
  unchecked: Array<{
    name: string;
    files: number;
    reason?: string | undefined;
  }>;
  warnings: Array<string>;
  omitted: Array<{
    path: string;
    reason: string;
  }>;
  diagnostics: {
    scannedFiles: number;
    skippedFiles: number;
    rounds: Array<{
      round: number;
      frontier: number;
      files: number;
      bytes: number;
      fragments: number;
      edges: number;
      confidence: number;
      gain: number;
    }>;
    expansionStop: "allowance" | "confident" | "depth" | "exhausted" | "low-gain";
    entropy: number;
    algorithm: "lazy-greedy" | "singleton" | "stochastic-greedy";
    candidates: number;
    leftOut: number;
    nearMisses: Array<{
      path: string;
      line: number;
      symbol: null | string;
      role: string;
      reason: string;
      cell?: number | undefined;
    }>;
  };
  focus?: undefined | {
    asked: Array<string>;
    unmatched: Array<string>;
  };
  checked?: undefined | {
    parsed: number;
    asText: Array<string>;
    unsearched: number;
    twinsUnsearched?: true | undefined;
  };
};

export type ResultFinding = {
  kind: string;
  path: string;
  line: number;
  message: string;
  cell?: number | undefined;
  anchor?: undefined | {
    path: string;
    line: number;
    cell?: number | undefined;
  };
};

export type ResultFragment = {
  path: string;
  side: "base" | "head";
  ranges: Array<[number, number]>;
  role: string;
  symbol: null | string;
  reason: string;
  confidence: number;
  text: string;
  suspicion?: string | undefined;
  patch?: string | undefined;
  removed?: Array<[number, number]> | undefined;
  redacted?: true | undefined;
  truncated?: true | undefined;
  cell?: number | undefined;
};

export type ResultLead = {
  kind: string;
  path: string;
  line: number;
  confidence: number;
  message: string;
  cause: {
    path: string;
    line: number;
    cell?: number | undefined;
  };
  id: string;
  code: string;
  edit: string;
  cell?: number | undefined;
  anchor?: undefined | {
    path: string;
    line: number;
    cell?: number | undefined;
  };
  patch?: string | undefined;
};

export type ResultSymbol = {
  path: string;
  side: "base" | "head";
  line: number;
  name: string;
  kind: string;
  status: "added" | "modified" | "removed" | "unchanged";
  effects: Array<string>;
  conditions: Array<string>;
  effectsOn: {
    [key: string]: Array<string>;
  };
  updated: {
    callers: number;
    tests: number;
  };
  callers: {
    total: number;
    sites: Array<{
      path: string;
      line: number;
      symbol: null | string;
      confidence: number;
      shown: boolean;
      cell?: number | undefined;
    }>;
  };
  dependencies: {
    total: number;
    sites: Array<{
      path: string;
      line: number;
      symbol: null | string;
      confidence: number;
      shown: boolean;
      cell?: number | undefined;
    }>;
  };
  tests: {
    total: number;
    sites: Array<{
      path: string;
      line: number;
      symbol: null | string;
      confidence: number;
      shown: boolean;
      cell?: number | undefined;
    }>;
  };
  unsearched: number;
  cell?: number | undefined;
};

/** One selection, as data and as the Markdown that the budget was measured on. */
export type Context = {
  result: Result;
  markdown: string;
  /** What was explored, best-ranked first. */
  graph: Array<NeighbourhoodNode>;
  /** Why the run fails under `fail-on`: kinds of finding, or "unchecked". */
  failures: Array<string>;
  /** With "unchecked" among them: what is the matter with the first of `result.unchecked`. */
  uncheckedCause?: "conflict" | "cut-short" | "generated" | "syntax" | "unread" | undefined;
};

/** The explored graph as an adjacency list, best-ranked node first. */
export type Neighbourhood = {
  schemaVersion: 1;
  base: null | string;
  head: null | string;
  nodes: Array<NeighbourhoodNode>;
  warnings?: Array<string> | undefined;
};

/** Its `call` answers in at most 8,000 characters. */
export type AgentTool = {
  name: string;
  /** For a person. */
  title?: string | undefined;
  description: string;
  /** The JSON Schema of the arguments. */
  inputSchema: {
    [key: string]: unknown;
    type: "object";
  };
  /** Rejects with a `DiffhaloError` for bad arguments. */
  call: ((args: unknown) => Promise<string>);
};

export type DiffRequest = {
  /** The ids of leads to leave out. */
  dismissed?: Array<string> | undefined;
  /** `A..B`, `A...B`, `A^!`, or `A` against the working tree. Unset: this branch against the default branch. */
  range?: string | undefined;
  /** In words: what the reader wants to know. It steers the halo. */
  question?: string | undefined;
  /** From a test report. They rank first. */
  failingTests?: Array<FailingTest> | undefined;
  /** Any folder of the repository, which may be bare. */
  repo: string;
  /** These win over the repository's config file. */
  options?: Options | undefined;
  /** False leaves `.github/diffhalo.yml` unread. */
  useRepositoryConfig?: boolean | undefined;
  /** Where parsed files are cached. Unset: nowhere. */
  cacheDir?: string | undefined;
  signal?: AbortSignal | undefined;
  /** Told as each stage begins. */
  onStage?: ((stage: string) => void) | undefined;
};

export type TaskRequest = {
  /** Any folder of the repository, which may be bare. */
  repo: string;
  /** These win over the repository's config file. */
  options?: Options | undefined;
  /** False leaves `.github/diffhalo.yml` unread. */
  useRepositoryConfig?: boolean | undefined;
  /** Where parsed files are cached. Unset: nowhere. */
  cacheDir?: string | undefined;
  signal?: AbortSignal | undefined;
  /** Told as each stage begins. */
  onStage?: ((stage: string) => void) | undefined;
  /** A bug report, a question or a stack trace. */
  task: string;
  /** Unset: the working tree, or HEAD in a bare repository. */
  rev?: string | undefined;
};

export type SymbolRequest = {
  /** `name` or `Type.name`. */
  symbol: string;
  /** The file or folder that defines it, where the name is not enough. */
  path?: string | undefined;
  /** Any folder of the repository, which may be bare. */
  repo: string;
  /** These win over the repository's config file. */
  options?: Options | undefined;
  /** False leaves `.github/diffhalo.yml` unread. */
  useRepositoryConfig?: boolean | undefined;
  /** Where parsed files are cached. Unset: nowhere. */
  cacheDir?: string | undefined;
  signal?: AbortSignal | undefined;
  /** Told as each stage begins. */
  onStage?: ((stage: string) => void) | undefined;
  /** Unset: the working tree, or HEAD in a bare repository. */
  rev?: string | undefined;
};
