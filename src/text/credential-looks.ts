// Judges by its look whether a value is a credential. The less its place says, the more the value itself must.

import { joined } from "./patterns.ts";

export const MASK = "[redacted]";

const PLACEHOLDER =
  /^[$%@]\(?[\w.]+\)?[s%]?$|[$#]\{|\$\([^()]*\)|\{\{|(?<![^\w\s:=/.-])\{[\w.]*\}|^<.*>$|^(.)\1*$|\[redacted\]|^your[_-]|example|xxxx|\*\*\*|\.\.\./i;
const LOCATION =
  /^[a-z][a-z\d+]*:\/\/|^[.~]{0,2}\/[a-z._-]+(\/|$)|^[\w/-]+\.(pem|key|txt|json|ya?ml|html?|[jt]sx?|py)$/;
/** Escaped text, JSON, a flag or a call. */
const DATA = /\\u[\da-f]{4}|^[{[]\\?"|^--[a-z]+[-=]|^&?[a-z_.]+\([\w.]*\)$/i;
/** Words whose digits are part of the word. */
const JARGON = joined("gi", [
  // Hashes, encodings and types
  String.raw`sha-?\d+|md5|b(?:ase)?(?:32|64)|utf-?\d+|u?int\d+|bytes\d+`,
  // Cryptography and signing in
  String.raw`|argon2|pbkdf2|o?auth[012]|x509|25519|aes-?\d+|[ehr]s(?:256|384|512)|2fa`,
  // Abbreviations. The shortest count only where they stand alone.
  String.raw`|k8s|i18n|(?<![a-z\d])(?:v\d+|s3|e2e)(?![a-z\d])`,
]);
/** `auth.form.label2`, `DB_PASSWORD_2`, `new_password1`, `#password`, `--password`. */
const NAME =
  /^[a-z_]\w*(\.[a-z_][\w-]*){2,}$|^[A-Z]+(_[A-Z]+\d?)+(_\d)?$|^[#@!*-]{0,2}[A-Za-z_-]*([Pp]ass(word)?|[Ss]ecret|[Tt]oken|[Kk]ey)_?\d?$/;
const CODE =
  /^[!*&-]{0,2}[A-Za-z_$@][\w$]*(?:(?:[?!]?\.#?|::|->|[+*|])[\w$]+)+[!?:]?$|^[!*&$@:][A-Za-z_]\w*$|^[=/]|^[A-Za-z_]+[!?]$/;
/** A run of letters that can be pronounced. */
const WORD = /^(?=.*[aeiouy])(?!.*(?:[^aeiouy]{5}|q[^u]|[jvxz][^aeiouyptc]|[jqxz].*[jqxz]))[a-z]{3,}$/i;

/** Whether the whole value is filled in from elsewhere, as `$NAME`, `${NAME}` and `{{ name }}` are. */
export function isReference(value: string): boolean {
  return /^(?:\$\w+|\$\{[\w.]+\}|\$\([^()]*\)|\$?\{\{.*\}\}|<[^<>]*>)$/.test(value);
}

export function isStandIn(value: string): boolean {
  return PLACEHOLDER.test(value) || LOCATION.test(value) || DATA.test(value);
}

/** For a place that holds nothing but a password. */
export function isFilledIn(value: string): boolean {
  return !PLACEHOLDER.test(value) && !/^(pass(word|wd)?|pwd?|secret|token)$/i.test(value);
}

/** A password that a person chose need not look random, but unlike most names it holds a digit or a symbol. */
export function looksChosen(value: string): boolean {
  if (looksIssued(value)) return true;
  if (value.length < 6 || isStandIn(value) || NAME.test(value)) return false;
  return /^\d+$/.test(value) || (/[A-Za-z]/.test(value) && /[\d!@#$%^&*]/.test(value.replace(JARGON, "")));
}

/** Names and phrases fall into words; random text changes between case and digits every two or three characters. */
export function looksIssued(value: string): boolean {
  if (value.length < 12 || isStandIn(value)) return false;
  const runs = runsOf(value.replace(JARGON, "word"));
  const numbers = runs.filter((run) => /\d/.test(run)).length;
  const { length } = runs.join("");
  if (length < 12) return false;
  if (numbers >= 4 || runs.some((run) => run.length >= 20 && !/^[A-Z][a-z]/.test(run))) return true;
  if (runs.length > 3 && /^[A-Za-z\d]{16,}$/.test(value) && wordShare(value) < 0.5) return true;
  return (numbers > 0 || /[a-z][A-Z]/.test(value)) && length / runs.length < 3.2;
}

/** For a value that only stands near a telling word. It must be no name, path or id. */
export function looksRandom(value: string): boolean {
  if (!looksIssued(value)) return false;
  const longest = value.split(/[_/-]|%\w\w/).reduce((best, part) => (part.length > best.length ? part : best));
  return (
    longest.length >= (/[A-Z]/.test(longest) ? 10 : 16) &&
    !/^[\da-f]+$/i.test(longest) &&
    runsOf(longest).length > 3 &&
    wordShare(longest) < 0.65
  );
}

/** As many keys are written, but so are hashes and the ids of commits. */
export function looksHexadecimal(value: string): boolean {
  return /^[\da-f]{32,}$/i.test(value) && looksIssued(value);
}

/** Whether an unquoted value is an expression, as `self.key1` and `*secret` are. */
export function looksLikeExpression(value: string): boolean {
  return CODE.test(value) && !value.split(/[.+]/).some(looksRandom);
}

function runsOf(value: string): string[] {
  return value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
}

/** How much of it is made of runs that could be words. */
function wordShare(value: string): number {
  const words = runsOf(value.replace(JARGON, "Word")).filter(
    (run) => /[a-z]$/.test(run) && (run.length > 8 || WORD.test(run)),
  );
  return words.join("").length / value.length;
}
