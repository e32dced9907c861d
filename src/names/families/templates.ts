// Template files, and the code and other templates that render them.

import { closeness, folderOf, joinPath, stemOf } from "../../languages/paths.ts";
import { CODE, CODE_OR_TEMPLATE, type Family, type Site, TEMPLATE } from "../family.ts";
import type { Found } from "../found.ts";
import { matching, type Text } from "../text.ts";

const NAME = String.raw`["'](?:~\{)?(?<name>[\w@][\w./-]*)(?:["']| ::)`;
/** What asks for a template in so many words. */
const RENDERS = [
  // Flask, Django and Starlette
  String.raw`\b(?:render(?:_template|_to_string)?|get_template|TemplateResponse)\(\s*(?:request,\s*)?(?:name=)?`,
  // A class-based view, and the tags of Jinja and its like
  String.raw`\btemplate_name\s*=\s*|\{%-? (?:extends|include|import|from) `,
  // Go
  String.raw`\.(?:Render|ExecuteTemplate|HTML)\((?:[\w.]+, )?`,
  // Spring, ASP.NET and Thymeleaf
  String.raw`\b(?:ModelAndView|(?:Partial)?View|Partial\w*)\(|<partial name=|\bth:(?:replace|insert)=`,
  // Laravel and Blade
  String.raw`(?<![\w>])view\(\s*|@(?:extends|include|includeIf|component|each)\(\s*`,
  // Rails
  String.raw`\brender (?:(?:partial|template|action): |:(?:partial|template|action) => )?`,
];
const RENDERED = new RegExp(`(?:${RENDERS.join("|")})${NAME}`, "g");
const ENDINGS = /(\.(html?|text|txt|json|xml|rss|js|turbo_stream|blade))*\.\w+$/;
const VIEWS = /(^|\/)(templates?|views?|Views|Pages|layouts?|partials)\/|\.component\.html$/;

export const templates: Family = {
  noun: "template",
  verb: "renders",
  chance: { declaration: 0.3, use: 0.7 },
  readers: [
    {
      end: "declaration",
      files: new RegExp(`^(?=.*(?:${VIEWS.source})).*(?:${TEMPLATE.source})`),
      byPath: (name) => [{ name, line: 1, lastLine: Infinity }],
    },
    {
      end: "use",
      files: CODE_OR_TEMPLATE,
      read: (text) => text.find(RENDERED, (_, line) => ({ isMinor: /extends|import|layout/.test(text.line(line)) })),
    },
    {
      end: "use",
      files: CODE,
      read: matching(/["'](?<name>[\w./-]+\.(?:html?|jinja2?|j2|tmpl|gohtml|twig|hbs|ejs|ftlh?))["']/g, {
        isLoose: true,
      }),
    },
    {
      end: "use",
      files: /\.(java|kt)$/,
      needs: ["Controller"],
      read: matching(/(?:\breturn|=) "(?<name>\w[\w/-]*)"/g, { isLoose: true }),
    },
    { end: "use", files: /_controller\.rb$|Controller\.cs$/, read: renderedByConvention },
  ],
  keyOf: ({ name, end }) => lastPart(end === "declaration" ? bare(name) : spelled(name)),
  searchWords: ({ name }) => [lastPart(bare(name)), `_${lastPart(bare(name))}`],
  fit({ path }, use) {
    if (use.name.startsWith(".")) return Number(joinPath(folderOf(use.path), use.name) === path);
    const [own, asked] = [bare(path), spelled(use.name)];
    if (!`/${own}`.endsWith(`/${asked}`) || (hasEnding(use.name) && !path.endsWith(use.name))) return 0;
    // A bare name is looked for beside the one who asks, and then from the root of the templates.
    const folder = own.split("/").at(-2) ?? "";
    const isBeside =
      folderOf(path) === folderOf(use.path) ||
      stemOf(use.path)
        .toLowerCase()
        .replace(/_?controller$/, "") === folder.toLowerCase();
    const isFromRoot = VIEWS.test(`${own.slice(0, -asked.length).split("/").at(-2)}/`);
    return (
      (isBeside && !asked.includes("/") && !hasEnding(use.name)
        ? 0.95
        : isFromRoot
          ? 0.9
          : asked.includes("/")
            ? 0.8
            : 0.5) +
      closeness(path, use.path) / 20
    );
  },
  // A library brings templates too, but not into the project's own folders.
  isMissing: ({ name }, names) => {
    const folder = folderOf(spelled(name));
    return (
      folder !== "" &&
      !/^(admin|registration|django|rest_framework|account)\b/.test(folder) &&
      names.declarations(templates).some(({ path }) => `/${folderOf(path)}`.endsWith(`/${folder}`))
    );
  },
  labelOf: ({ name, end }: Site) => (end === "declaration" ? name.split("/").slice(-2).join("/") : name),
};

/** Rails and ASP.NET render the template that is named after the action. */
function renderedByConvention(text: Text): Found[] {
  const folder = stemOf(text.path).replace(/_?controller$/i, "");
  const actions = text.path.endsWith(".rb")
    ? /^[ \t]*def (?<name>\w+)$/gm
    : /^[ \t]*public .*Result>? (?<name>\w+)\(/gm;
  return text.find(actions, ({ name }) => ({ name: `${folder}/${name}`, isLoose: true }));
}

function hasEnding(name: string): boolean {
  return TEMPLATE.test(name) || /\.(txt|json|xml)$/.test(name);
}

/** Without endings, and without the underscore of a partial. */
function bare(path: string): string {
  return path.replace(ENDINGS, "").replace(/(^|\/)_(?=[^/]*$)/, "$1");
}

/** Blade writes folders with dots. */
function spelled(name: string): string {
  return bare(hasEnding(name) ? name : `${name.replaceAll(".", "/")}.x`);
}

function lastPart(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
