// Translation keys. Only the source locale declares them: the others follow it, and are never shown.

import { ENGLISH } from "../../files/classify.ts";
import { stemOf } from "../../languages/paths.ts";
import { CODE_OR_TEMPLATE, type Family } from "../family.ts";
import type { Found } from "../found.ts";
import { matching, type Text } from "../text.ts";

const FOLDER = "(?:^|/)(?:locales?|i18n|l10n|intl|translations?|langs?|messages)/";
const SOURCE_LOCALE = new RegExp(
  `${FOLDER}(?:.*[/._-])?(?:${ENGLISH}|default)(?:/.*|\\.\\w+)?\\.(?:jsonc?|ya?ml|php|toml|[jt]s)$|(?:^|/)messages(?:_en)?\\.properties$`,
);
const FUNCTION = String.raw`(?<![\w$])(?:\$?tc?|trans(?:_choice)?|translate|__|getMessage)\(\s*`;
const CALL = String.raw`(?:${FUNCTION}|@lang\(|\b(?:t|plural) |\b(?:i18nKey|keypath)=|FormattedMessage id=)`;
const PLURAL_ENDING = /_(zero|one|two|few|many|other|plural)$/;
const KEY_LINE = /^[ \t]*(?:"((?:\\.|[^"\\])+)"|'([^']+)'|([\w.-]+))\s*(?::|=>|=)/;

export const translations: Family = {
  noun: "translation key",
  verb: "uses",
  chance: { declaration: 0.4, use: 0.3 },
  readers: [
    { end: "declaration", files: SOURCE_LOCALE, read: keysIn },
    {
      end: "use",
      files: CODE_OR_TEMPLATE,
      read: matching(
        new RegExp(`${CALL}(?<quote>["'])(?<name>(?:(?!\\k<quote>).){2,120})\\k<quote>(?!\\s*[+.] )`, "g"),
      ),
    },
    { end: "use", files: /\.html$/, read: matching(/#\{(?<name>[\w.]+)[}(]/g) },
    {
      end: "use",
      files: CODE_OR_TEMPLATE,
      read: matching(/["'](?<name>[\w-]+(?:[.:][\w-]+)+)["']/g, { isLoose: true }),
    },
  ],
  keyOf: ({ name }) => lastPart(name).replace(PLURAL_ENDING, ""),
  searchWords: ({ name }) => [lastPart(name).replace(PLURAL_ENDING, "")],
  fit({ name, within }, use, names) {
    const key = name.replace(PLURAL_ENDING, "");
    const asked = use.name.replace(":", ".");
    if ([key, name, `${within}.${key}`].includes(asked) || name === use.name) return 1;
    // A scope that is set once for a file, or Rails' look-up by the file's own path.
    const scope = key.endsWith(`.${asked.replace(/^\./, "")}`)
      ? key.slice(0, -asked.replace(/^\./, "").length - 1)
      : "";
    if (!scope || use.isLoose) return 0;
    const isScoped = asked.startsWith(".")
      ? use.path.replaceAll("/_", "/").includes(scope.split(".")[0] ?? "")
      : [`"${scope}"`, `'${scope}'`].some((quoted) => names.text(use.path, use.side).whole.includes(quoted));
    return isScoped ? 0.9 : 0;
  },
  respell: (use, gone, now) => (use.name === gone.name ? now.name : undefined),
  // Words in a string are their own fallback, and a library's keys start with a word that ours do not.
  isMissing: ({ name }, names) =>
    /^\w[\w-]*([.:][\w-]+)+$/.test(name) &&
    names
      .declarations(translations)
      .some((other) => [other.name.split(".")[0], other.within].includes(name.split(/[.:]/)[0])),
};

/** Nested keys are joined with dots. `within` is the file's name, which some libraries put before a key. */
function keysIn(text: Text): Found[] {
  const keyOn = (line: number) => KEY_LINE.exec(text.line(line))?.slice(1).find(Boolean);
  const isRooted = /\.ya?ml$/.test(text.path);
  return text.lines.flatMap((_, index) => {
    const key = keyOn(index + 1);
    const above = key
      ? text
          .parents(index + 1)
          .toReversed()
          .flatMap((line) => keyOn(line) ?? [])
      : [];
    const name = [...above, key].join(".");
    return key
      ? { name: isRooted ? name.replace(/^en[\w-]*\./, "") : name, within: stemOf(text.path), line: index + 1 }
      : [];
  });
}

function lastPart(key: string): string {
  return /\s/.test(key) ? key : key.replace(/.*[.:]/, "");
}
