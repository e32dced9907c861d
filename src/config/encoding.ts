// The one place where a file's bytes become text, for the config file and for the repository's files alike.

const MARKS = [
  { encoding: "utf-16le", mark: [0xff, 0xfe] },
  { encoding: "utf-16be", mark: [0xfe, 0xff] },
  { encoding: "utf-8", mark: [0xef, 0xbb, 0xbf] },
];

/** The encoding that the first bytes announce, if they are a byte-order mark. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  return MARKS.find(({ mark }) => mark.every((byte, at) => bytes[at] === byte))?.encoding;
}

/** UTF-8, unless a byte-order mark says UTF-16. The mark is dropped, and invalid bytes become U+FFFD. */
export function decodeBytes(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes)).decode(bytes);
}
