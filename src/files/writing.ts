// Tells by a file's path how it writes values, which decides what in it may be a secret.

import type { Writing } from "../text/credential-places.ts";
import { joined } from "../text/patterns.ts";
import { classify } from "./classify.ts";

const LOCALE = "(?:[a-z]{2}|[a-z]{3}(?=[_-][A-Z]))(?:[_@-][A-Za-z\\d]{2,8}){0,2}";
/** Stricter than a folder's name alone, since `i18n/client.ts` may well hold a key. */
const TRANSLATIONS = joined("", [
  `(?:^|/)(?:[Ll]ocales?|_locales|i18n|l10n|[Tt]ranslations?|lang(?:uage)?s?|messages)/(?:.*[/._])?(?:${LOCALE}|[a-z]{3}(?=\\.json|/.*\\.php))[/.]`,
  "|(?:^|/)(?:[Mm]essages[\\w-]*\\.properties|strings\\.xml|(?:en|[a-z]{2}[_-][A-Z]{2})\\.(?:json|ya?ml))$",
  "|\\.(?:pot?|xlf|xliff|arb|strings|resx)$",
]);
/** Also as a template or a sample: `app.yml.j2`, `my.cnf.dist`. */
const SETTINGS = /\.(?:ya?ml|properties|ini|cnf|cfg|conf|env)(?:\.\w+)?$/;
/** A script's words are literals, as those of prose are. */
const SCRIPT = /\.(?:sh|bash|zsh)$/;

export function writingOf(path: string): Writing {
  if (TRANSLATIONS.test(path)) return "translations";
  const { format } = classify(path);
  if (format === "code") return SCRIPT.test(path) ? "prose" : "code";
  return format !== "doc" && SETTINGS.test(path) ? "settings" : "prose";
}
