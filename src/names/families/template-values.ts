// What a template reads: the variables that its view hands it, and the members of the objects in them.

import { unique } from "../../collections.ts";
import { isCompound, spellingsOf } from "../../files/keys.ts";
import { literally } from "../../text/patterns.ts";
import { capitalised } from "../../text/words.ts";
import { CODE, type Family, fold, foldSingular, type Names, type Site, TEMPLATE } from "../family.ts";
import type { Found } from "../found.ts";
import type { Text } from "../text.ts";
import { templates } from "./templates.ts";

const MAX_FILES = 12;
/** Jinja, Django, Go and Blade; ERB; Thymeleaf; Blade's directives; Angular's bindings and blocks. */
const EXPRESSION =
  /\{[{%!].{0,600}?[}%!]\}|<%[^#].{0,600}?%>|[$*]\{.{0,300}?\}|@\w+ ?\([^\n]*\)|(?:\[[\w.()-]+\]|\([\w.]+\)|\*\w+)="[^"]*"/gs;
const FUNCTION =
  /^[ \t]*(?:(?:async |export |public |private |protected |static )*(?:def|func|fun|function)\b|(?:public|private|protected) .*\(|\w+\.(?:get|post)\()/;
const HANDED = [
  /["'](?<name>[A-Za-z_]\w*)["']\s*(?::|=>|\]\s*=(?!=))/g,
  /\b(?:Set|put|addAttribute|addObject|with|ModelAttribute)\(\s*["'](?<name>\w+)["']/g,
  /(?:^[ \t]*@|\bViewBag\.)(?<name>\w+) (?:\|\|)?= /gm,
];
/** Calls whose arguments are all handed over, and how each is named there. */
const HANDING_CALLS = [
  [/\bcompact\([^)]{0,600}/g, /['"](?<name>\w+)['"]/g],
  [
    /\b(?:render\w*|TemplateResponse)[( ][^;]{0,600}?(?=\)$|\n\n|;|(?![\s\S]))/gm,
    /(?<=[\s({,])(?<name>\w+)(?:=(?!=)|: )/g,
  ],
] as const;
const CLASS_MEMBER =
  /^(?: {2}| {4}|\t)(?:@\w+\(.*?\) )?(?:(?:public|protected|readonly|async|get|override) )*(?<name>[\w$]+)[?!]?(?:\(|:| =)/gm;
const MEMBERS = [
  /^[ \t]+(?:async )?def (?<name>[a-z]\w*)/gm,
  /^ {4}(?<name>[a-z]\w*)(?:: .*| = (?:models|db|so)\..*)$/gm,
  /^func \(\w+ \*?(?<within>\w+)\) (?<name>[A-Z]\w*)\(/gm,
  /^\t(?<name>[A-Z]\w*) +[\w*[]/gm,
  /^[ \t]+public (?:function |[\w<>[\]?,.]+ )(?<name>\w+)(?:\(| \{)/gm,
];

const templatesExist = (names: Names) =>
  templates.readers.some((reader) => reader.byPath && names.filesOf(reader).length > 0);

export const templateVariables: Family = {
  noun: "template variable",
  verb: "reads",
  chance: { declaration: 0.6, use: 0.7 },
  readers: [
    {
      end: "declaration",
      files: CODE,
      read: (text) =>
        /@Component\(/.test(text.whole)
          ? text.find(CLASS_MEMBER, (_, line) => ({ lastLine: text.blockEnd(line), detail: "member" }))
          : handedIn(text),
    },
    {
      end: "use",
      files: TEMPLATE,
      read: (text) => namesRead(text, /(?<![\w.$@|>-])(?:\$?\.|[$@]|ViewBag\.)?(?<name>[A-Za-z_][\w$]*)/g),
    },
  ],
  reach: {
    exists: templatesExist,
    filesFor: (site, names) =>
      site.end === "use"
        ? unique(renderersOf(site.path, names).map(({ path }) => path)).slice(0, MAX_FILES)
        : unique(rendersIn(site, names).flatMap((render) => withIncluded(render, names))),
  },
  fit(declaration, use, names) {
    const own = rendersIn(declaration, names);
    const isDirect = own.some((render) => names.declarationsOf(render).some(({ site }) => site.path === use.path));
    return isDirect ? 1 : own.some((render) => withIncluded(render, names).includes(use.path)) ? 0.7 : 0;
  },
  // A template makes variables of its own, and one that is included gets them from many.
  mayOutlive: ({ path, name }, names) =>
    makingOf(name).test(names.text(path).whole) ||
    renderersOf(path, names).some(
      (render) =>
        names.mentions(name).has(render.path) &&
        names
          .text(render.path)
          .between(...functionAt(render, names))
          .includes(name),
    ),
};

export const templateMembers: Family = {
  noun: "member",
  verb: "reads",
  chance: { declaration: 0.5, use: 0.5 },
  readers: [
    { end: "declaration", files: /\.(py|rb|go|java|kt|php|cs)$/, read: membersIn },
    {
      end: "use",
      files: TEMPLATE,
      read: (text) => namesRead(text, /(?<=(?<within>\w+)(?:\??\.|->))(?<name>[A-Za-z]\w*)/g),
    },
  ],
  keyOf: ({ name }) => fold(name.replace(/^(get|is)(?=[A-Z])/, "")),
  reach: {
    exists: templatesExist,
    filesFor({ name, end, within = "" }, names) {
      const plain = name.replace(/^(get|is)([A-Z])/, (_, __, first) => first.toLowerCase());
      const words = unique([name, plain, `get${capitalised(plain)}`]);
      const paths = words
        .flatMap((word) => names.filesWith(word))
        .filter((path) => TEMPLATE.test(path) === (end !== "use"));
      const types = [...spellingsOf(within), capitalised(within)];
      return end === "use" && !isCompound(name)
        ? paths.filter((path) => types.some((type) => names.mentions(type).has(path))).slice(0, 4 * MAX_FILES)
        : paths.slice(0, 4 * MAX_FILES);
    },
  },
  // The variable's name is all that says what it holds.
  fit: ({ within = "" }, use) =>
    foldSingular(use.within ?? "").endsWith(foldSingular(within)) ? 0.9 : isCompound(use.name) ? 0.45 : 0,
  mayOutlive: ({ name }, names) => names.filesWith(name).some((path) => !TEMPLATE.test(path) && CODE.test(path)),
  labelOf: ({ within, name }) => `${within}.${name}`,
};

function handedIn(text: Text): Found[] {
  const asArguments = HANDING_CALLS.flatMap(([call, argument]) =>
    [...text.whole.matchAll(call)].flatMap(({ 0: written, index }) =>
      Array.from(written.matchAll(argument), ({ groups: { name = "" } = {}, index: at }) => ({
        name,
        line: text.lineAt(index + at),
      })),
    ),
  );
  return [...HANDED.flatMap((pattern) => text.find(pattern)), ...asArguments];
}

function namesRead(text: Text, pattern: RegExp): Found[] {
  return [...text.whole.matchAll(EXPRESSION)].flatMap(({ 0: written, index }) => {
    const inner = written.replace(/^[^"{<]*="|"$/g, (mark) => " ".repeat(mark.length));
    const code = inner.replace(/"[^"]*"|'[^']*'/g, (string) => " ".repeat(string.length));
    return [...code.matchAll(pattern)].map(({ groups: { name = "", within } = {}, index: at }) => ({
      name,
      within,
      line: text.lineAt(index + at),
      isLoose: true,
    }));
  });
}

function membersIn(text: Text): Found[] {
  return MEMBERS.flatMap((pattern) =>
    text.find(pattern, ({ within }, line) => {
      const type = within ?? text.under(line, /^[ \t]*(?:\w+ )*(?:class|type) (\w+)/);
      return type ? { within: type, lastLine: text.blockEnd(line) } : [];
    }),
  );
}

/** The code that renders a template, itself or through one that includes it. */
function renderersOf(path: string, names: Names): Site[] {
  const usersOf = (template: string) =>
    names.sitesIn(template, templates, "declaration").flatMap((site) => names.usesOf(site).map((match) => match.site));
  const direct = usersOf(path).slice(0, MAX_FILES);
  return direct
    .flatMap((use) => (TEMPLATE.test(use.path) ? usersOf(use.path) : [use]))
    .filter((use) => !TEMPLATE.test(use.path));
}

/** The uses of templates in the function that declares this variable. */
function rendersIn(declaration: Site, names: Names): Site[] {
  const [first, last] = declaration.detail === "member" ? [1, Infinity] : functionAt(declaration, names);
  return names
    .sitesIn(declaration.path, templates, "use", declaration.side)
    .filter(({ line }) => first <= line && line <= last);
}

function functionAt({ path, side, line }: Site, names: Names): [first: number, last: number] {
  const text = names.text(path, side);
  const opener =
    [line, ...text.parents(line)].find((at) => FUNCTION.test(text.line(at))) ?? text.parents(line).at(-1) ?? line;
  // A class-based view names its template in one place, and fills it in another.
  const first = /get_context_data/.test(text.line(opener)) ? (text.parents(opener)[0] ?? opener) : opener;
  return [first, text.blockEnd(first)];
}

function withIncluded(render: Site, names: Names): string[] {
  const meant = (use: Site) => names.declarationsOf(use).map(({ site }) => site.path);
  return meant(render).flatMap((path) => [path, ...names.sitesIn(path, templates, "use").flatMap(meant)]);
}

/** The ways in which a template makes a variable of this name. */
function makingOf(name: string): RegExp {
  const word = `(?<!\\w)${literally(name)}(?!\\w)`;
  return new RegExp(
    `\\b(for|set|as|with|let)\\b[^%}"]*${word} ?(in |=|of |%|,)|\\|${word}[|,]|as \\$${word}|#${word}|${word} ?:?= `,
  );
}
