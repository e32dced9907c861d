// Searches a file's lines without decoding the whole file.

const MAX_LINE_BYTES = 400;

/** Whether some line that holds `word` passes the test. It decodes only those lines, so it is nearly free. */
export function hasLine(bytes: Buffer, word: string, test: (line: string) => boolean): boolean {
  const needle = Buffer.from(word);
  for (let at = needle.length > 0 ? bytes.indexOf(needle) : -1; at >= 0; ) {
    const start = bytes.lastIndexOf(10, at) + 1;
    const newline = bytes.indexOf(10, at + 1);
    const end = newline < 0 ? bytes.length : newline;
    if (end - start < MAX_LINE_BYTES && test(bytes.toString("utf8", start, end).trimEnd())) return true;
    at = bytes.indexOf(needle, end);
  }
  return false;
}
