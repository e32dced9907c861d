// The first stage: from a request to its options, its history and a workspace.

import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { sum } from "../collections.ts";
import { type Options, type OptionsInput, resolveOptions } from "../config/options.ts";
import { oneLine } from "../errors.ts";
import { pathMatcher } from "../files/globs.ts";
import { idleGlobWarnings, idleRuleWarnings } from "../files/idle-globs.ts";
import type { FailingTest } from "../files/test-report.ts";
import { loadXmlParserFor } from "../files/xml-parser.ts";
import { History } from "../history/history.ts";
import type { HistoryClone } from "../repo/blame.ts";
import {
  type Comparison,
  compare,
  type Endpoints,
  type Exclusion,
  readTree,
  type Scope,
  type Staged,
} from "../repo/comparison.ts";
import { noiseByName } from "../repo/file-kinds.ts";
import type { Git } from "../repo/git.ts";
import { readHistory } from "../repo/history.ts";
import { resolveRange, resolveRevision } from "../repo/range.ts";
import { openRepository, type Repository } from "../repo/repository.ts";
import { readStoredConfig } from "../repo/stored-config.ts";
import { NameIndex } from "../search/name-index.ts";
import { NameStore } from "../search/name-store.ts";
import { NAMES_FOLDER, SavedNames } from "../search/saved-names.ts";
import { DiskCache, FACTS_FOLDER } from "../syntax/cache.ts";
import { loadReader, type ParsedTree } from "../syntax/parser.ts";
import { isSecretFile } from "../text/redact.ts";
import { guardedOptions } from "./config-edits.ts";
import { Masker } from "./masker.ts";
import { MemoryCache } from "./memory-cache.ts";
import { type Parses, Workspace } from "./workspace.ts";

/** Counted in the text that they were parsed from. */
const KEPT_TREES_BYTES = 300_000;

export interface Request {
  /** Any folder of the repository, which may be bare. */
  repo: string;
  /** These win over the repository's config file. */
  options?: OptionsInput;
  /** False leaves `.github/diffhalo.yml` unread. */
  useRepositoryConfig?: boolean;
  /** Where parsed files are cached. Unset: nowhere. */
  cacheDir?: string;
  /** For a repository that holds only the two commits compared. */
  historyClone?: HistoryClone;
  /** Files and folders that the caller will write. What an earlier run left there is no part of the working tree. */
  outputs?: string[];
  /** What the caller found amiss in the config that it read itself. */
  warnings?: string[];
  /** Keeps what does not change from one request to the next. The result is the same without it. */
  memory?: MemoryCache;
  /** Nothing that a partial clone lacks is fetched. */
  isOffline?: boolean;
  signal?: AbortSignal;
  /** Told as each stage begins. */
  onStage?: (stage: string) => void;
}

export interface DiffRequest extends Request {
  /** `A..B`, `A...B`, `A^!`, or `A` against the working tree. Unset: this branch against the default branch. */
  range?: string;
  /** Compares the index, in place of the working tree. */
  staged?: Staged;
  /** In words: what the reader wants to know. It steers the halo. */
  question?: string;
  /** From a test report. They rank first. */
  failingTests?: FailingTest[];
  /** The ids of leads to leave out. */
  dismissed?: string[];
}

export interface TreeRequest extends Request {
  /** Unset: the working tree, or HEAD in a bare repository. */
  rev?: string;
}

export interface OpenChange {
  options: Options;
  git: Git;
  /** Null for a question about one tree. */
  base: string | null;
  head: string | null;
  masker: Masker;
  history: History;
  /** Where blame finds old versions of files, if not all are in `git`. */
  historyClone?: HistoryClone;
  warnings: string[];
  /** Every path of either side, read or not. */
  paths: string[];
  workspace: Workspace;
}

/** Given a workspace of the changed files alone, it says whether the rest of head must be read. */
export type TreeTest = (changed: Workspace, options: Options) => boolean;

/** Reads both sides from git and scans head. Every later stage works from memory. */
export function openChange(request: DiffRequest, needsTree?: TreeTest): Promise<OpenChange> {
  const { range, staged } = request;
  const locate = async (repository: Repository) => ({ ...(await resolveRange(repository, range)), staged });
  return open(request, locate, compare, needsTree);
}

/** The same for a question about one tree, which is a change of nothing. */
export async function openTree(request: TreeRequest): Promise<OpenChange> {
  return { ...(await open(request, (repository) => resolveRevision(repository, request.rev), readTree)), base: null };
}

async function open(
  request: Request,
  locate: (repository: Repository) => Promise<Endpoints>,
  read: typeof compare,
  needsTree?: TreeTest,
): Promise<OpenChange> {
  request.onStage?.("read");
  const repository = await openRepository(request.repo, request.signal, request.isOffline);
  const endpoints = await locate(repository);
  const { partial } = repository;
  await partial?.fetchTrees(endpoints);
  const stored =
    request.useRepositoryConfig === false
      ? undefined
      : await readStoredConfig(repository, endpoints.head, request.options);
  const options = resolveOptions(stored?.options ?? {}, request.options ?? {});
  const exclude = exclusionFor(options);
  await partial?.fetchFiles(endpoints, exclude);
  await partial?.fetchHistory(endpoints.base, options.history);
  // Git walks the history on another core while the trees are read and scanned.
  const { memory, cacheDir } = request;
  const commits = (memory?.readHistory ?? readHistory)(
    request.historyClone ? repository.git.at(request.historyClone.repo) : repository.git,
    endpoints.base,
    options.history,
  );
  // The memory cache has scanned most of the files already.
  const saved = memory || cacheDir === undefined ? undefined : new SavedNames(cacheDir, repository.git.dir);
  const names = memory ? undefined : (saved?.store ?? new NameStore());
  const caches = cacheDir === undefined ? [] : [FACTS_FOLDER, NAMES_FOLDER].map((folder) => join(cacheDir, folder));
  const outputs = [...(request.outputs ?? []), ...caches];
  const reader = parsesFor(request);
  const workspaceOf = async (comparison: Comparison) => {
    const files = [...comparison.after.files.values()];
    const index = memory?.indexOf(files) ?? NameIndex.of(files, names);
    await loadXmlParserFor([...comparison.before.files.keys(), ...comparison.after.files.keys()]);
    return new Workspace(comparison, index, await reader, memory?.textCache);
  };
  const scope: Scope = {
    exclude,
    outputs,
    kept: memory?.blobs,
    onFile: (file) => names?.add(file),
    needsRest: needsTree && (async (changed) => needsTree(await workspaceOf(changed), options)),
  };
  const [comparison] = await Promise.all([read(repository.git, endpoints, scope), reader]);
  const guarded = stored && (await guardedOptions(repository.git, comparison, options, request.options));
  request.onStage?.("scan");
  const workspace = await workspaceOf(comparison);
  const hasWholeTree = workspace.index.files.length > comparison.changes.length;
  if (hasWholeTree) saved?.save(sum(workspace.index.files, ({ bytes }) => bytes.length));
  return {
    options: guarded ?? options,
    git: repository.git,
    base: endpoints.base,
    head: endpoints.head,
    masker: new Masker(options.redact),
    history: new History(await commits, comparison.changes),
    historyClone: request.historyClone ?? partial,
    warnings: [
      ...(request.warnings ?? []),
      ...(stored?.warnings ?? []),
      ...idleGlobWarnings(options.ignore, comparison.paths),
      ...idleRuleWarnings(options.rules, comparison.paths),
    ].map(oneLine),
    paths: comparison.paths,
    workspace,
  };
}

export function exclusionFor({ ignore, redact }: Options): Exclusion {
  const isIgnored = pathMatcher(ignore);
  return (path) =>
    isIgnored(path) ? "ignored" : redact && isSecretFile(path) ? "withheld: may hold secrets" : noiseByName(path);
}

// Even a single run keeps its facts, since the changed files are opened twice: alone, and then with the tree.
async function parsesFor({ cacheDir, memory = new MemoryCache(), signal }: Request): Promise<Parses> {
  const reader = await loadReader();
  const cache = cacheDir === undefined ? undefined : new DiskCache(cacheDir);
  const trees = new LRUCache<string, ParsedTree>({ maxSize: KEPT_TREES_BYTES });
  return {
    // The edits' trees are asked for once to see if the change is quiet, and again by each reader of the change.
    tree(text, grammar, file) {
      const key = `${file}\n${text}`;
      const parsed = trees.get(key) ?? reader.tree(text, grammar);
      trees.set(key, parsed, { size: key.length });
      return parsed;
    },
    facts(text, grammar, file, isPassing) {
      signal?.throwIfAborted();
      const read = () => reader.facts(text, grammar);
      return memory.factsOf(
        text,
        grammar,
        file,
        () => (cache ? cache.through(text, grammar, read) : read()),
        isPassing,
      );
    },
  };
}
