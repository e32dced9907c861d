import { maskCredentials } from "./credentials.ts";
import { maskPrivateKeys } from "./private-keys.ts";

export { isSecretFile } from "./secret-files.ts";

/** Masks credentials line for line, so line numbers hold. Pass a whole file: a private key spans lines. */
export function redactLines(lines: readonly string[]): string[] {
  return maskPrivateKeys(lines).map(maskCredentials);
}

export function redactText(text: string): string {
  return redactLines(text.split("\n")).join("\n");
}

export function mayHoldKey(lines: readonly string[]): boolean {
  return lines.some((line) => line.includes("PRIVATE KEY"));
}
