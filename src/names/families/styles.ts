// CSS classes, which a style sheet declares, and the ids of elements, which markup declares.

import { stemOf } from "../../languages/paths.ts";
import { joined } from "../../text/patterns.ts";
import { CODE_OR_TEMPLATE, type Family, type Names, TEMPLATE } from "../family.ts";
import type { Found } from "../found.ts";
import { matching, type Text } from "../text.ts";

const SHEET = /\.(css|s[ac]ss|less)$/;
const OWN_SHEET =
  /^(?!.*\b(bootstrap|tailwind|bulma|font-?awesome|normalize|jquery|select(ize|2)|codemirror)\b).*\.(css|scss|less)$/;
const NEAR_LINES = 30;
const COMMON_CLASS_FILES = 10;
const MARKUP = new RegExp(`${TEMPLATE.source}|\\.(vue|svelte|astro|[jt]sx)$`);
const SCRIPT_OR_PAGE = /\.([cm]?[jt]sx?|vue|svelte|html)$/;
const CLASS_LIST = joined("g", [
  // An attribute, an option or a call that takes classes
  String.raw`(?:\bclass(?:Name)?["']?\]?\s*(?:=>?|:)\s*\{?|\b(?:classList\.\w+|(?:add|remove|toggle|has)Class)\()`,
  // Its string, in which a template's tag may have quotes of its own
  String.raw`(?<quote>["'\x60])(?<list>(?:\{[{%].*?[}%]\}|<%.*?%>|(?!\k<quote>).)*)`,
]);
const SELECTOR_CALL =
  /(?:querySelector(?:All)?(?:<\w+>)?|closest|matches|\$|find|locator)\(\s*["'`](?<list>[^"'`\n]+)/g;

export const classes: Family = {
  noun: "CSS class",
  verb: "uses",
  chance: { declaration: 0.35, use: 0.35 },
  readers: [
    { end: "declaration", files: OWN_SHEET, read: (text) => (isCompiled(text) ? [] : selectorsIn(text, ".")) },
    {
      end: "use",
      files: CODE_OR_TEMPLATE,
      read: (text) =>
        text.find(CLASS_LIST, ({ list = "" }) =>
          (list.replace(/\$?\{[{%]?.*?[}%]?\}|<%.*?%>/g, " ").match(/(?<!\S)[A-Za-z_][\w-]*\w(?!\S)/g) ?? []).map(
            (name) => ({ name }),
          ),
        ),
    },
    { end: "use", files: SCRIPT_OR_PAGE, read: (text) => selectedIn(text, ".") },
    {
      end: "use",
      files: SCRIPT_OR_PAGE,
      needs: ["styles", "classes"],
      read: matching(/\b(?:styles|classes)\.(?<name>\w+)/g, { within: "module" }),
    },
  ],
  fit({ path, detail }, use, names) {
    const isModule = /\.module\.\w+$/.test(path);
    if (isModule !== (use.within === "module")) return 0;
    if (isModule) return Number(names.text(use.path, use.side).whole.includes(`/${stemOf(path)}.module.`));
    if (/\.component\.\w+$/.test(path) && stemOf(path) !== stemOf(use.path)) return 0;
    // A rule for the class inside something else applies only to a use that has that something too.
    const others = detail?.split(" ").filter(Boolean) ?? [];
    const above = names.text(use.path, use.side).between(use.line - NEAR_LINES, use.line + 1);
    const isThere = others.every((other) => above.includes(other));
    return others.length === 0
      ? 1
      : isThere
        ? 0.8
        : others.length === 1 && /-/.test(use.name) && countRules(use.name, names) === 1
          ? 0.6
          : 0;
  },
  isObvious: ({ name }, _, names) => names.mentions(name).size > COMMON_CLASS_FILES,
  // A class may be a hook for a script, or have its rule in a sheet that is not ours.
  mayOutlive: ({ name, path }, names) =>
    names.filesWith(name).some((other) => SHEET.test(other) || (other !== path && /\.js$/.test(other))) ||
    /<style/.test(names.text(path).whole),
  labelOf: ({ name }) => `.${name}`,
};

export const ids: Family = {
  noun: "element",
  verb: "selects",
  chance: { declaration: 0.45, use: 0.45 },
  readers: [
    { end: "declaration", files: MARKUP, read: matching(/\sid=["'](?<name>[A-Za-z][\w-]*)["']/g) },
    { end: "use", files: SHEET, read: (text) => selectorsIn(text, "#") },
    {
      end: "use",
      files: SCRIPT_OR_PAGE,
      read: (text) => [...selectedIn(text, "#"), ...text.find(/getElementById\(["'](?<name>[\w-]+)["']/g)],
    },
  ],
  // Many pages have an element called `name`. A script means that of the page which loads it.
  fit: ({ path, name }, use, names) =>
    path === use.path || names.text(path).whole.includes(`${stemOf(use.path)}.`) ? 1 : /[-_A-Z]/.test(name) ? 0.7 : 0,
  // A rule that matches nothing breaks nothing.
  mayOutlive: ({ name, path }, names) =>
    SHEET.test(path) ||
    names.filesWith(name).some((other) => other !== path && !SHEET.test(other) && !SCRIPT_OR_PAGE.test(other)),
  labelOf: ({ name }) => `#${name}`,
};

/** A build has put a hash in its name, or a framework's variables in its text. */
function isCompiled({ path, whole }: Text): boolean {
  return /[.-][\da-f]{8,}\.css$/.test(path) || (path.endsWith(".css") && whole.split(/--(?:bs|tw)-/).length > 100);
}

function countRules(name: string, names: Names): number {
  return names.declarations(classes).filter((other) => other.name === name).length;
}

/** `detail` lists the other classes and ids that the selector asks for. */
function selectorsIn(text: Text, mark: "." | "#"): Found[] {
  return text.find(
    /^(?![ \t]*(?:@|[\w-]+: ))(?<selectors>[^{};\n]*[.#&][^{};\n]*)(?:\{|,$)/gm,
    ({ selectors = "" }, line) => {
      const parent = text.under(line, /^[ \t]*(?!@)(.*[.#].*?)\s*\{/) ?? "";
      const opening = text.lines.findIndex((other, index) => index >= line - 1 && other.includes("{")) + 1;
      return selectors.split(",").flatMap((own) => {
        const whole = own.includes("&") ? own.replace("&", parent) : `${parent} ${own}`;
        // An element that is written with its class is asked for too, as `<textarea`.
        const parts =
          whole
            .replace(/:not\(.*?\)|\[.*?\]/g, "")
            .replace(/(?<![\w.#-])([a-z]+)(?=\.)/g, "<$1")
            .match(/[.#<][A-Za-z_][\w-]*/g) ?? [];
        // In `.row a`, a class of one word is only where the rule applies.
        const isSubject = (part: string) =>
          part.includes("-") ||
          (
            whole
              .trim()
              .split(/[\s>+~]+/)
              .at(-1) ?? ""
          ).includes(part);
        return parts
          .filter(isSubject)
          .filter(
            (part) => part.startsWith(mark) && (own.includes(part) || (own.includes("&") && !parent.includes(part))),
          )
          .map((part) => ({
            name: part.slice(1),
            lastLine: text.blockEnd(opening),
            isLoose: true,
            detail: parts
              .filter((other) => other !== part)
              .map((other) => other.slice(1))
              .join(" "),
          }));
      });
    },
  );
}

function selectedIn(text: Text, mark: "." | "#"): Found[] {
  return text.find(SELECTOR_CALL, ({ list = "" }) =>
    (list.match(/[.#][A-Za-z_][\w-]*\w(?![\w$-])/g) ?? []).flatMap((part) =>
      part.startsWith(mark) ? { name: part.slice(1) } : [],
    ),
  );
}
