// Reads why a test failed, as each language's test runners word it.

const SAYS_NOTHING = /^((test )?failed|(collection )?failure|(build )?error|● Test suite failed to run|)$/i;
const COMPARED_VALUE = /^(expected|received|actual)[\w ]{0,20}: /i;
const CAUSE_STARTS = [
  /^(?=panic: )/gm,
  // jest
  /^● Test suite failed to run/g,
  // pytest
  /^E {3}(?=\S)/gm,
  // testify
  /^[ \t]*Error: +\t/gm,
  // Go's tests and its compiler
  /^ *\S+\.go:\d+(:\d+)?: /gm,
];

/** In one line. Many runners give a message that says nothing, and leave the cause in the trace. */
export function causeOfFailure(message: string, trace: string): string {
  const stated = gistOf(message);
  return (SAYS_NOTHING.test(stated) ? gistOf(causeIn(trace)) : stated).replace(/[\p{Cc}\s`]+/gu, " ").trim();
}

/** The first line, with the one that it announces and any that give the values compared. */
function gistOf(message: string): string {
  const [first = "", ...rest] = message
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const details = rest.filter((line, at) => (at === 0 && first.endsWith(":")) || COMPARED_VALUE.test(line));
  return [first, ...details].join(" ");
}

/** The trace from where its cause starts. The last match counts, as a test's logging comes before its failure. */
function causeIn(trace: string): string {
  const start = CAUSE_STARTS.map((pattern) => [...trace.matchAll(pattern)].at(-1)).find(Boolean);
  return start ? trace.slice(start.index + start[0].length) : "";
}
