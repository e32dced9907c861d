// Changes with a break that is hard to reach: behind many changed files, among many callers, or many times over.

export interface WideChange {
  before: Record<string, string>;
  after: Record<string, string>;
  /** Where the first stale call is. */
  broken: string;
}

const FILE_BYTES = 13_000;
const IMPORT = 'import { total } from "../z/total";\n';

const total = (parameters: string) => `export function total(${parameters}): number {\n  return amount;\n}\n`;
const [OLD, NEW] = [total("amount: number"), total("amount: number, tax: number")];
const STALE = { "z/user.ts": `${IMPORT}export const sum = total(1);\n` };

/** Small functions, of which no two files have the same. */
function filler(file: number, bytes: number): string {
  let text = "";
  for (let at = 0; text.length < bytes; at++)
    text += `export function step${file}x${at}(a: number, b: number): number {\n  const c = a * ${at} + b;\n  return c > ${file} ? c - a : c + b;\n}\n\n`;
  return text;
}

function files(count: number, bytes: number, start: string): Record<string, string> {
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`a/f${at}.ts`, start + filler(at, bytes)]));
}

/** One line changes in each file, and the last one's function gains a parameter. */
export function manyEdits(count: number, bytes = FILE_BYTES): WideChange {
  const side = (rate: number, last: string) => ({
    ...files(count - 1, bytes, `export const rate = ${rate};\n`),
    "z/total.ts": filler(count, bytes) + last,
  });
  return { before: { ...side(1, OLD), ...STALE }, after: side(2, NEW), broken: "z/user.ts:2" };
}

/** A function gains a parameter, and every call but one is updated. */
export function manyCallers(count: number, bytes = FILE_BYTES): WideChange {
  const side = (passed: string, last: string) => ({
    ...files(count - 1, bytes, `${IMPORT}export const sum = total(${passed});\n`),
    "z/total.ts": last,
  });
  return { before: { ...side("1", OLD), ...STALE }, after: side("1, 2", NEW), broken: "z/user.ts:2" };
}

/** A function gains a parameter, and one other function calls it many times. */
export function manyCalls(count: number): WideChange {
  const user = `${IMPORT}export function all() {\n${"  total(1);\n".repeat(count)}}\n`;
  return { before: { "z/total.ts": OLD, "z/user.ts": user }, after: { "z/total.ts": NEW }, broken: "z/user.ts:3" };
}
