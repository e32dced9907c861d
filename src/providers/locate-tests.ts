// Finds where each test that a report names is written.

import { bestFirst, ensure, unique } from "../collections.ts";
import { isTestPath } from "../files/classify.ts";
import { literalsOn, wordsOf } from "../files/keys.ts";
import type { FailingTest } from "../files/test-report.ts";
import { mayTitleTest } from "../languages/line-looks.ts";
import { linesFrom } from "../text/lines.ts";
import { namesIn } from "../text/words.ts";
import { type CodeSymbol, type Place, placeKey, type SourceFile } from "../workspace/source-file.ts";
import { qualifiedName } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";

const MAX_SOUGHT = 100;
const MAX_FOUND = 20;
const OPENED_FILES = 3;
const SEARCHED_FILES = 50;
const FRAME = /([\w@./\\\u00c0-\ud7ff-]{1,300}\.\w+)(?::|", line |:line )(\d+)/g;

export interface Failure extends Place {
  test: FailingTest;
  /** The line of the test that its trace points at. */
  failedAt?: number;
}

/** Where each failing test is written. The cases of one parametrised test count once. */
export function locateFailures(workspace: Workspace, tests: FailingTest[]): Failure[] {
  const distinct = new Map<string, FailingTest>();
  for (const test of tests) {
    if (distinct.size < MAX_SOUGHT) ensure(distinct, identityOf(test), () => test);
  }
  const found = new Map<string, Failure>();
  for (const test of distinct.values()) {
    const failure = found.size < MAX_FOUND ? locate(workspace, test) : undefined;
    if (!failure) continue;
    const key = placeKey(failure);
    // Go reports a test before its subtests, and only they say what went wrong.
    if (!found.has(key) || (failure.failedAt && !found.get(key)?.failedAt)) found.set(key, failure);
  }
  return [...found.values()];
}

/** Jest and Node's runner name no file, so only the trace tells namesakes in two files apart. */
function identityOf(test: FailingTest): string {
  const path = test.file ?? framesOf(test).find((frame) => isTestPath(frame.path))?.path;
  return `${path} ${test.suite} ${functionName(test.name) ?? test.name}`;
}

function framesOf({ trace = "" }: FailingTest): { path: string; line: number }[] {
  return Array.from(trace.matchAll(FRAME), ([, path = "", line]) => ({ path, line: Number(line) }));
}

/** From `test_a[1]`, `testA(int)[2]`, `TestA/case` or `module::tests::a`. A sentence has none, nor has a script's path. */
function functionName(name: string): string | undefined {
  if (/^[\w./-]+\.[cm]?[jt]sx?$/.test(name)) return undefined;
  return /^(?:[\w$]+(?:::|\.))*([\w$]+)(?:$|[[(/{])/.exec(name)?.[1];
}

function locate(workspace: Workspace, test: FailingTest): Failure | undefined {
  const frames = framesOf(test);
  const suiteWords = new Set(wordsOf(`${test.suite ?? ""} ${test.name.includes("::") ? test.name : ""}`));
  const fit = (path: string) => {
    const words = unique(wordsOf(path.replace(/\.\w+$/, "")));
    const shared = words.filter((word) => suiteWords.has(word)).length;
    const isNamed =
      8 * Number(isSameFile(test.file ?? "", path)) + 4 * Number(frames.some((at) => isSameFile(at.path, path)));
    return isNamed + Number(isTestPath(path)) + shared + shared / (1 + words.length);
  };
  const best = (paths: Iterable<string>) =>
    bestFirst(
      [...paths].filter((path) => workspace.languageAt(path)),
      fit,
    );
  const linesIn = ({ path }: SourceFile) => frames.filter((at) => isSameFile(at.path, path)).map(({ line }) => line);

  const tracedIn = ({ file, line }: Place) =>
    linesIn(file).find((at) => at >= line && at <= (file.symbolAt(line)?.end ?? line));

  const named = byFunction(workspace, test, best);
  // A title of one word looks like a function's name, but only its groups tell it from its namesakes.
  const namesakes = named[0]?.kind === "function" ? named : [...byTitle(workspace, test, best), ...named];
  const place = namesakes.find(tracedIn) ?? namesakes[0];
  if (place) return { ...place, test, failedAt: tracedIn(place) };
  // A generated title, or a file that failed to load: only the trace knows. Node's runner gives the file as the name.
  frames.push({ path: test.name, line: 1 });
  const traced = [...workspace.after.files.keys()].filter(
    (path) => frames.some((at) => isSameFile(at.path, path)) && isTestPath(path),
  );
  const file = best(traced).flatMap((path, rank) => (rank === 0 && workspace.open(path)) || [])[0];
  const failedAt = file && linesIn(file).find((line) => line >= 1 && line <= file.lines.length);
  if (!file || !failedAt) return undefined;
  file.reveal([failedAt]);
  return { file, line: file.symbolAt(failedAt)?.line ?? failedAt, test, failedAt };
}

type Ranking = (paths: Iterable<string>) => string[];

/** The tests of that name in the likeliest file that has any, best first. */
function byFunction(workspace: Workspace, test: FailingTest, best: Ranking): CodeSymbol[] {
  const name = functionName(test.name);
  if (!name) return [];
  // The JVM writes a nested class as `Outer$Inner`.
  const owners = new Set(namesIn(`${test.suite?.replaceAll("$", " ") ?? ""} ${test.name}`));
  for (const path of best(workspace.mentions(name).keys()).slice(0, OPENED_FILES)) {
    const symbols = (workspace.open(path)?.symbolsNamed(name) ?? []).filter(
      ({ kind, file, line }) => (kind === "function" || kind === "test") && file.isTestAt(line),
    );
    if (symbols.length > 0)
      return bestFirst(symbols, (one) => namesIn(qualifiedName(one)).filter((part) => owners.has(part)).length);
  }
  return [];
}

/** A report joins the titles of the enclosing groups and the test's own, so the test's title ends its name. */
function byTitle(workspace: Workspace, { name, suite }: FailingTest, best: Ranking): Place[] {
  const word = namesIn(name).at(-1);
  if (!word) return [];
  const titleOn = (line: string) => {
    const title = mayTitleTest(line) && literalsOn(line)[0]?.replace(/\\(.)/g, "$1");
    return title && ` ${name}`.endsWith(` ${title}`) ? title.length : 0;
  };
  const candidates = best(workspace.text.filesWith(word).filter(isTestPath)).slice(0, SEARCHED_FILES);
  const holders = candidates.filter((path) => workspace.text.hasLine(path, word, (line) => titleOn(line) > 0));
  const places = holders.slice(0, OPENED_FILES).flatMap((path) => {
    const file = workspace.open(path);
    const lines = file ? linesFrom(1, file.lines.length).filter((line) => file.line(line).includes(word)) : [];
    const titled = lines.filter((line) => file && file.line(line).length < 400 && titleOn(file.line(line)) > 0);
    file?.reveal(titled);
    return file ? titled.map((line) => ({ file, line })) : [];
  });
  // Tests that share a title differ in the groups round them. Node's runner gives the group as the suite,
  // but jest gives the file's first group there, so the suite only breaks a tie.
  const explained = ({ file, line }: Place) => {
    let length = titleOn(file.line(line));
    for (let group = file.symbolAt(line)?.parent; group; group = group.parent)
      if (name.includes(group.name)) length += group.name.length;
      else if (suite?.endsWith(` ${group.name}`)) length += 0.5;
    return length;
  };
  return bestFirst(places, explained);
}

/** A report's path may be absolute, relative to a package, or a bare file name. */
function isSameFile(reported: string, path: string): boolean {
  const own = `/${reported.replaceAll("\\", "/").replace(/^\.\//, "")}`;
  return own.endsWith(`/${path}`) || `/${path}`.endsWith(own);
}
