// Masks secrets in text that is about to be shown: private keys and blocks, which span lines, and then the credentials on
// each line. The rules are our own: secretlint's recommended preset (12.0.0) knows vendors' tokens rather than places, and
// finds one of the forms in __tests__/text/credential-forms.txt.

import { MASK } from "./credential-looks.ts";
import type { Writing } from "./credential-places.ts";
import { maskCredentials } from "./credentials.ts";
import { maskSecretBlocks } from "./secret-blocks.ts";

export { isSecretFile } from "./secret-files.ts";

const BEGIN = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/;
const END = /-----END [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/;
/** A header and the key that follows on the same line, through escapes and joined strings. */
const INLINE_KEY = new RegExp(`(${BEGIN.source})((?:[A-Za-z0-9+/=\\s\\\\:,."']|-(?!-))*[A-Za-z0-9+/=])`, "g");
/** A long run of base64, which tells a real key from code that only mentions the header. */
const KEY_MATERIAL = /[A-Za-z0-9+/]{32}/;
/** One base64 run in whatever quotes, comment marks and joiners hold it, perhaps with the footer after it. */
const BODY_LINE =
  /^((?:[\s"'`#*>.-]|\+[\s"']|\/\/\s|[br](?=["'])){0,200})(?!\+\s|\/\/\s|[br]["'])([A-Za-z0-9+/=]+)((?:\\[rn]|[\s"'`,;+.)\]\\]){0,200}(?:-----END .*)?)$/s;
const FILLER_LINE = /^[\s"'`#*/+,]*(?:$|\\n|(?:Proc-Type|DEK-Info|Version|Comment): )/;

/** Gives any line of a file, by its index, with its secrets masked. It needs the whole file: a secret may span lines. */
export function redactorOf(lines: readonly string[], writing: Writing): (index: number) => string {
  const masked = maskSecretBlocks(maskPrivateKeys(lines), writing);
  return (index) => maskCredentials(masked[index] ?? "", lines[index - 1] ?? "", writing);
}

/** Masks line for line, so line numbers hold. */
export function redactText(text: string, writing: Writing = "prose"): string {
  const lines = text.split("\n");
  const redacted = redactorOf(lines, writing);
  return lines.map((_, index) => redacted(index)).join("\n");
}

/** Masks the bodies of PEM and PGP private keys, and keeps the lines that say what they were. */
function maskPrivateKeys(lines: readonly string[]): string[] {
  const masked = [...lines];
  for (const [index, line] of masked.entries()) {
    if (!line.includes("PRIVATE KEY")) continue;
    masked[index] = line.replace(INLINE_KEY, (all, header, body) => (KEY_MATERIAL.test(body) ? header + MASK : all));
    if (BEGIN.test(line)) maskBody(masked, index + 1, 1);
    // An excerpt may have lost its header.
    if (END.test(line)) maskBody(masked, index - 1, -1);
  }
  return masked;
}

function maskBody(lines: string[], from: number, step: 1 | -1): void {
  const body = new Map<number, string>();
  let isKey = false;
  for (let index = from, line = lines[index]; line !== undefined; line = lines[index]) {
    const [, before, run, after] = BODY_LINE.exec(line) ?? [];
    if (run) {
      body.set(index, `${before}${MASK}${after}`);
      isKey ||= KEY_MATERIAL.test(run);
    } else if (!FILLER_LINE.test(line)) break;
    if (line.includes("PRIVATE KEY")) break;
    index += step;
  }
  if (isKey) for (const [index, line] of body) lines[index] = line;
}
