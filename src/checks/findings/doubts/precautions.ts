// Code that is ready for a name or an argument to be missing, or that may never be compiled.

import { isImport } from "../../../languages/line-looks.ts";
import { parentLine } from "../../../syntax/blocks.ts";
import { linesFrom } from "../../../text/lines.ts";
import type { Place, SourceFile } from "../../../workspace/source-file.ts";
import { type Doubts, possible } from "./doubt.ts";

const ASKS_FIRST =
  /\b(hasattr|respond_to|defined|(function|method|class|property)_exists|typeof|const_defined)\b|\bif .*["'] in /;
const MAY_BE_SKIPPED = /^\s*@.*skip|^\s*require\b.* (if|unless) /i;
const EXPECTS_ERROR =
  /\b(raises|assertRaises\w*|assert_raises?|raise_error|suppress)\b|@ts-(expect-error|ignore)|compile_fail/;
const CATCHES_ABSENCE =
  /\b(except|rescue|catch)\b.*\b(Import|ModuleNotFound|Attribute|Type|Name|NoMethod|Load|Argument)Error\b/;
const FIXTURE = /(^|\/)(_*fixtures?_*|testdata|test[-_]?(cases|data)|templates?|compile[-_]fail|ui)\/.*/;
const MAX_TRIED_LINES = 20;

export function doubtsOfUse(use: Place, name: string): Doubts {
  const isIdle = use.file.language?.checks.importsOnlyName && isUnusedImport(use);
  return [...guardsOf(use, name), isIdle && possible("the import stays unused")];
}

export function isOptional(use: Place, name: string): boolean {
  return guardsOf(use, name).some(Boolean);
}

function guardsOf(use: Place, name: string): Doubts {
  const { file, line } = use;
  const enclosing = enclosingLines(use);
  const above = enclosing.map((at) => file.line(at));
  const isTried = above.slice(0, 2).some((text) => /^\s*(try|begin)\b/.test(text));
  const isCaught = () =>
    isImport(file.line(line)) ||
    file.lines.slice(line, line + MAX_TRIED_LINES).some((text) => CATCHES_ABSENCE.test(text));
  const near = [file.line(line), file.line(line - 1), ...above];
  return [
    near.some((text) => EXPECTS_ERROR.test(text)) && possible("the error is the one expected"),
    ((isTried && isCaught()) || near.some((text) => ASKS_FIRST.test(text) && text.includes(name))) &&
      possible("the code is meant to do without"),
    [line, ...enclosing.map((at) => at - 1)].some((at) => MAY_BE_SKIPPED.test(file.line(at))) &&
      possible("this line never runs"),
    isCompiledOnCondition(use) && possible("these lines are never compiled"),
    isFixture(use) && possible("this file is never run"),
  ];
}

/** Code that a test reads as data, and that may be broken on purpose. */
export function isFixture({ file, line }: Place): boolean {
  return file.isTestAt(line) && FIXTURE.test(file.path);
}

/** It is defined only where something else has not defined it, as a polyfill is. */
export function isFallback(definition: Place): boolean {
  const { file, line } = definition;
  const isGuard = (text: string) => ASKS_FIRST.test(text) || /^\s*(except|rescue)\b|\bversion/i.test(text);
  return (
    isCompiledOnCondition(definition) ||
    isGuard(file.line(line)) ||
    enclosingLines(definition).some((at) => isGuard(file.line(at)))
  );
}

function isUnusedImport({ file, line }: Place): boolean {
  const alias = isImport(file.line(line)) ? file.symbolsIn(0).find((symbol) => symbol.line === line) : undefined;
  return alias !== undefined && file.referencesTo(alias.name).every((use) => use.line === line);
}

function enclosingLines({ file, line }: Place): number[] {
  const lines: number[] = [];
  for (let at = parentLine(file.lines, line); at !== undefined; at = parentLine(file.lines, at)) lines.push(at);
  return lines;
}

/** Inside a preprocessor's `#if`, other than the guard round a whole header. */
function isCompiledOnCondition({ file, line }: Place): boolean {
  const open: boolean[] = [];
  for (const at of conditionLines(file)) {
    if (at > line) break;
    const text = file.line(at);
    const guarded = /^\s*#\s*(?:ifndef |if !defined\()(\w+)/.exec(text)?.[1];
    const isHeaderGuard =
      guarded !== undefined && new RegExp(`^\\s*#\\s*define ${guarded}( 1)?\\s*$`).test(file.line(at + 1));
    if (/^\s*#\s*if(n?def)?\b/.test(text) && file.codeOn(at).trim()) open.push(!isHeaderGuard);
    else if (/^\s*#\s*endif\b/.test(text)) open.pop();
  }
  return open.includes(true);
}

const conditionCache = new WeakMap<SourceFile, number[]>();

/** The lines of `#if` and `#endif`. They are found once, since a file may have thousands of suspect uses. */
function conditionLines(file: SourceFile): number[] {
  const lines =
    conditionCache.get(file) ?? linesFrom(1, file.lines.length).filter((at) => /^\s*#\s*(end)?if/.test(file.line(at)));
  conditionCache.set(file, lines);
  return lines;
}
