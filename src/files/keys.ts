// Config keys and string literals, by the look of one line. No format is parsed, so templates and broken files work.

import { unique } from "../collections.ts";
import { stemOf } from "../languages/paths.ts";
import { capitalised } from "../text/words.ts";

const KEY = /^\s*(?:[-{]\s*)?(?:export\s+|ENV\s+|ARG\s+)?["']?([A-Za-z_][\w.-]{2,79})["']?\s*[:=](?!\/\/)/;
/** `ENV NAME value`, `ARG NAME`, and the commented-out `# NAME=` of an example. */
const VARIABLE = /^\s*(?:(?:ENV|ARG)\s+([A-Za-z_]\w{2,79})|#\s*([A-Z][A-Z\d_]{2,79})=)/;
const QUOTED = /"([^"\\]*(?:\\.[^"\\]*)*)"|'([^'\\]*(?:\\.[^'\\]*)*)'|`([^`]*)`/g;
const WORD = /[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+/g;

/** Words that any format uses for its own structure. */
const COMMON = new Set(
  `name names type types version description title value values default path paths file files items properties required
  options config settings enabled source target build test tests scripts main module exports import include exclude
  label labels image command args data format message error status string number object array true false null author
  license keywords dependencies repository private public index content text kind spec metadata steps jobs with uses
  input inputs output outputs package packages group url key env user host port mode level`.split(/\s+/),
);

/** The operating system, a shell or the tools set these, and no project's deployment does. */
const SYSTEM_VARIABLES = new Set(
  `CI DEBUG PATH HOME USER LOGNAME HOSTNAME SHELL PWD OLDPWD TMPDIR TMP TEMP TZ LANG LANGUAGE TERM COLORTERM COLUMNS LINES
  NO_COLOR EDITOR VISUAL PAGER DISPLAY LD_LIBRARY_PATH OS PATHEXT COMSPEC SYSTEMROOT WINDIR USERPROFILE HOMEDRIVE HOMEPATH
  APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES`.split(/\s+/),
);

export function isSystemVariable(name: string): boolean {
  return SYSTEM_VARIABLES.has(name) || /^(\w+_ENV|(GITHUB|XDG|LC)_\w+)$/.test(name);
}

/** The key that a line of config sets. */
export function keyOn(line: string): string | undefined {
  const variable = VARIABLE.exec(line);
  return KEY.exec(line)?.[1] ?? variable?.[1] ?? variable?.[2];
}

export function literalsOn(line: string): string[] {
  return Array.from(line.matchAll(QUOTED), (match) => match[1] ?? match[2] ?? match[3] ?? "");
}

export function wordsOf(name: string): string[] {
  return (name.match(WORD) ?? []).map((word) => word.toLowerCase());
}

export function isCompound(name: string): boolean {
  return wordsOf(name).length > 1;
}

export function isVariableName(name: string): boolean {
  return /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/.test(name);
}

export function isTellingKey(key: string): boolean {
  return /^[A-Za-z_][\w.-]{3,79}$/.test(key) && wordsOf(key).some((word) => word.length > 2 && !COMMON.has(word));
}

/** `max-retries`, `max_retries`, `MAX_RETRIES`, `maxRetries`, `MaxRetries` and `max.retries`, the given one first. */
export function spellingsOf(key: string): string[] {
  const words = wordsOf(key);
  if (words.length < 2) return [key];
  const capitals = words.map(capitalised);
  const joined = ["-", "_", "."].map((mark) => words.join(mark));
  return unique([
    key,
    ...joined,
    words.join("_").toUpperCase(),
    words[0] + capitals.slice(1).join(""),
    capitals.join(""),
  ]);
}

/** A dotted key is also known by its last part, where that says enough alone. */
export function formsOf(key: string): string[] {
  const last = key.slice(key.lastIndexOf(".") + 1);
  return unique([...spellingsOf(key), ...(isCompound(last) ? spellingsOf(last) : [])]);
}

/** A route, an event name or an error code: not prose, a file name, a media type or a plain word. */
export function isTellingLiteral(text: string): boolean {
  if (!/^\/?[A-Za-z][\w./:{}<>-]{4,79}$/.test(text) || /:\/\/|^(application|text|image)\/|^utf-?\d/i.test(text))
    return false;
  if (/\.(\w{1,2}|json|ya?ml|toml|html|css|txt|xml|com|org|[cm]js|[jt]sx)$/.test(text)) return false;
  return text.startsWith("/") || (/[_./:-]|^[A-Z]+\d{3,}$/.test(text) && isCompound(text.replace(/\d+/, "_$&")));
}

/** Whether it is made of words of the file's name, as `"send_mail"` in `SendMailJob.java`. */
export function namesFile(text: string, path: string): boolean {
  const words = wordsOf(stemOf(path));
  return isCompound(text) && wordsOf(text).every((word) => words.includes(word));
}
