/** A blob's text as ASCII-compatible bytes with no byte-order mark, or undefined when it is binary. */
export function textBytes(blob: Buffer): Buffer | undefined {
  const mark = blob.subarray(0, 3).toString("hex");
  const utf16 = mark.startsWith("fffe") ? "utf-16le" : mark.startsWith("feff") ? "utf-16be" : undefined;
  const bytes = utf16 ? Buffer.from(new TextDecoder(utf16).decode(blob)) : mark === "efbbbf" ? blob.subarray(3) : blob;
  // Git's own test for binary content.
  return bytes.subarray(0, 8000).includes(0) ? undefined : bytes;
}

/** Text with LF line ends. Bytes that are not UTF-8 are read as Shift-JIS when that gives kana, else as Latin-1. */
export function decodeText(bytes: Buffer): string {
  return (decodeStrictly(bytes, "utf-8") ?? decodeLegacy(bytes)).replaceAll("\r\n", "\n");
}

function decodeLegacy(bytes: Buffer): string {
  const japanese = decodeStrictly(bytes, "shift_jis");
  if (japanese && /[\u3041-\u30fa]{2}/.test(japanese)) return japanese;
  // One damaged byte in a UTF-8 file should not garble its other accents.
  const lenient = bytes.toString();
  return /[^\p{ASCII}\ufffd]/u.test(lenient) ? lenient : bytes.toString("latin1");
}

function decodeStrictly(bytes: Buffer, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Lines as git numbers them: only LF ends one. */
export function splitLines(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}
