// Tells text from binary content, and turns a blob into the text and lines that later stages read.

import { decodeBytes, markedEncoding } from "../config/encoding.ts";

/** What a byte that is not UTF-8 decodes to, whichever byte it is. */
export const UNDECODED = "\ufffd";

/** A blob's text as ASCII-compatible bytes with no byte-order mark, or undefined when it is binary. */
export function textBytes(blob: Buffer): Buffer | undefined {
  const bytes = markedEncoding(blob) ? Buffer.from(decodeBytes(blob)) : blob;
  // Git's own test for binary content.
  return bytes.subarray(0, 8000).includes(0) ? undefined : bytes;
}

/** Text with LF line ends. */
export function decodeText(bytes: Buffer): string {
  return decodeBytes(bytes).replaceAll("\r\n", "\n");
}

/** Lines as git numbers them: only LF ends one. */
export function splitLines(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}
