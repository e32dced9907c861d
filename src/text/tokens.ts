import { countTokens as count } from "gpt-tokenizer/encoding/o200k_base";

// Markers such as <|endoftext|> are ordinary text in a repository.
const AS_TEXT = { disallowedSpecial: new Set<string>() };

export function countTokens(text: string): number {
  return count(text, AS_TEXT);
}
