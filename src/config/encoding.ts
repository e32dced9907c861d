// The one place where a file's bytes become text, for the config file and for the repository's files alike.

const MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be", efbbbf: "utf-8" };

/** The encoding that the first bytes announce, if they are a byte-order mark. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 3)).toString("hex");
  return MARKS[start] ?? MARKS[start.slice(0, 4)];
}

/** UTF-8, unless a byte-order mark says UTF-16. The mark is dropped, and invalid bytes become U+FFFD. */
export function decodeBytes(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes)).decode(bytes);
}
