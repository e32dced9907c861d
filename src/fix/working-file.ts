// Reads a file of the working tree that a patch is for, and gives its bytes with the patch applied.

import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync, realpathSync, type Stats } from "node:fs";
import { join } from "node:path";
import { markedEncoding } from "../config/encoding.ts";
import { MAX_FILE_BYTES } from "../repo/blobs.ts";
import { textBytes, UNDECODED } from "../repo/decode.ts";
import { isNotebook } from "../repo/notebook.ts";
import { linesFrom } from "../text/lines.ts";
import { type Splice, splicedText } from "../workspace/splice.ts";

export interface WorkingFile {
  /** Absolute, and through no link. */
  place: string;
  bytes: Buffer;
  stats: Stats;
}

export const CHANGED = "is not as it was analysed";
const MISSING = "is not in the working tree";

/** The file, or why it must be left alone. `root` has no link in it, and `analysed` is as a snapshot holds it. */
export function readWorkingFile(root: string, path: string, analysed: Buffer): WorkingFile | string {
  if (isNotebook(path)) return "is a notebook";
  if (path.includes(UNDECODED)) return "has a name that is not UTF-8";
  // A commit may hold such a path, though no checkout would.
  if (path.split(/[/\\]/).some((name) => /^(\.\.|\.git)$/i.test(name))) return "is outside the working tree";
  const place = join(root, path);
  try {
    if (realpathSync(place) !== place) return "is reached through a symbolic link";
    const stats = lstatSync(place);
    // With CRLF for LF, a checkout may be twice the size of its blob.
    if (!stats.isFile() || stats.size > 2 * MAX_FILE_BYTES) return CHANGED;
    const bytes = readFileSync(place);
    return withLf(textBytes(bytes)) === withLf(analysed) ? { place, bytes, stats } : CHANGED;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? MISSING : `cannot be read (${code})`;
  }
}

/** Whether a file is known to be other than it was analysed. With no `analysed`, the change deletes it. */
export function differsFrom(root: string, path: string, analysed?: Buffer): boolean {
  const file = readWorkingFile(root, path, analysed ?? Buffer.alloc(0));
  return file === CHANGED || (analysed !== undefined && file === MISSING);
}

/** Git may check a file out with other line ends than it stores. */
function withLf(bytes?: Buffer): string | undefined {
  return bytes?.toString("latin1").replaceAll("\r\n", "\n");
}

/** Every byte that the splices do not replace stays. Undefined where the file's encoding cannot be kept. */
export function splicedBytes(bytes: Buffer, splices: Splice[]): Buffer | undefined {
  const marked = markedEncoding(bytes);
  const isWide = marked?.startsWith("utf-16");
  if (isWide && bytes.length % 2 > 0) return undefined;
  const markLength = isWide ? 2 : marked ? 3 : 0;
  const inOrder = (some: Buffer) => (marked === "utf-16be" ? Buffer.from(some).swap16() : some);
  // Latin-1 carries the bytes of an unknown encoding unchanged. Only ASCII is sure to mean the same in it.
  const encoding = isWide ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
  const lines = inOrder(bytes.subarray(markLength)).toString(encoding).split("\n");
  const isWritable = (text: string) => (encoding === "latin1" ? /^\p{ASCII}*$/u.test(text) : !text.includes(UNDECODED));
  const fits = ({ file, from, to, text }: Splice) =>
    isWritable(text) &&
    linesFrom(from.line, to.line).every((line) => (lines[line - 1] ?? "").replace(/\r$/, "") === file.line(line));
  if (!splices.every(fits)) return undefined;
  return Buffer.concat([bytes.subarray(0, markLength), inOrder(Buffer.from(splicedText(lines, splices), encoding))]);
}
