// How each framework declares a route. `within` is its method, and `detail` the router that it is added to.

import { stemOf } from "../../languages/paths.ts";
import { joined } from "../../text/patterns.ts";
import { wholeWord } from "../../text/words.ts";
import type { Reader } from "../family.ts";
import type { Found } from "../found.ts";
import type { Groups, Text } from "../text.ts";
import { joinRoute } from "./paths.ts";
import { railsRoutes } from "./rails.ts";

const METHOD = /^(get|post|put|patch|delete)$/i;
/** `app.get("/a", handler)`, in any case, and Go's `HandleFunc("GET /a", handler)`. */
const CALL = joined("gi", [
  // The router, unless calls are chained on it
  String.raw`(?:\.|::|->)(?<=(?<named>[\w$]{0,60})(?:\.|::|->))`,
  // The method
  String.raw`(?:Map)?(?<method>get|post|put|patch|delete|all|any|handle|handlefunc)\(\s*`,
  // The path, and the rest of the line
  String.raw`["'\x60](?:(?<verb>[A-Z]+) )?(?<name>[^"'\x60\s]*)["'\x60]\s*,(?<rest>[^\n]*)`,
]);
const CHAIN_START = /^\s*([\w$]+)(?:(?:\.|::|->)\w+)?\(/;
const CLIENT = /^(axios|https?|\$|client|api|fetch|request|ky|cy|page|cache|map|params|headers|\w+[cC]lient)$/;
const DECORATOR =
  /^[ \t]*@(?<router>\w+)\.(?<method>get|post|put|patch|delete|route|api_route|websocket)\(\s*(?:path=)?["'](?<name>[^"']*)["'](?<rest>[^\n]*)/gm;
const ANNOTATION = joined("gm", [
  // The mark that opens an annotation
  String.raw`^[ \t]*(?:@|#?\[(?:\w+, )*(?:Http)?)`,
  // Its name
  String.raw`(?<method>Get|Post|Put|Patch|Delete|Request|Route|Path|Controller|get|post|put|patch|delete)(?:Mapping)?\b`,
  // Its path, if it has one, and the rest of the line
  String.raw`(?:\(\s*(?:(?:value|path)\s*=\s*)?[{[]?\s*["'](?<name>[^"']*)["'])?(?<rest>[^\n]*)`,
]);
/** An ASP.NET project's own route attribute, as in `[V2ApiController("orders")]`, down to the class that it marks. */
const OWN_ATTRIBUTE =
  /^[ \t]*\[\w+(?:ApiController|Route)(?:\("(?<name>[^"]*)"\))?\]\s+(?:\[.*\s+)*public (?:sealed |partial )*class (?<type>\w+)Controller\b/gm;
/** The router of a route whose path starts with something that its file does not tell. */
export const UNKNOWN_ROUTER = "unknown";

export const ROUTE_DECLARATIONS: Reader[] = [
  declaring(/\.[cm]?[jt]sx?$/, ["express", "hono", "Hono", "fastify", "koa", "Elysia", "router"], calledRoutes),
  declaring(/\.go$/, ["HandleFunc", "gin", "echo", "chi", "fiber", "mux", "httprouter"], calledRoutes),
  declaring(/\.(php|cs)$/, ["Route", "MapGet", "MapPost", "MapPut", "MapDelete"], (text) => [
    ...calledRoutes(text),
    ...laravelResources(text),
  ]),
  declaring(/\.py$/, ["fastapi", "flask", "route"], decoratedRoutes),
  declaring(/\.py$/, ["urlpatterns"], djangoRoutes),
  declaring(
    /\.(java|kt|cs|ts|php|rs)$/,
    ["RestController", "Controller", "ApiController", "HttpGet", "HttpPost", "jakarta", "rocket", "actix_web"],
    annotatedRoutes,
  ),
  declaring(/Controller\.cs$/, undefined, inheritedRoutes),
  declaring(/(^|\/)config\/routes(\/\w+)?\.rb$/, undefined, railsRoutes),
  declaring(
    /(^|\/)(app\/.*\/route|routes\/.*\/\+server|(pages|server)\/api\/.*)\.[jt]s$|(^|\/)app\/.*\/page\.[jt]sx$/,
    undefined,
    fileRoutes,
  ),
  declaring(/\.(ya?ml|json)$/, ["openapi", "swagger"], describedRoutes),
];

function declaring(files: RegExp, needs: string[] | undefined, read: Reader["read"]): Reader {
  return { end: "declaration", files, needs, read };
}

function methodOf(word = ""): string | undefined {
  return METHOD.test(word) ? word.toUpperCase() : undefined;
}

function calledRoutes(text: Text): Found[] {
  return text.find(CALL, ({ named, method, verb, name = "", rest = "" }, line) => {
    const router = named || (CHAIN_START.exec(text.line(line))?.[1] ?? "");
    const isRouter = /^(Route|\w*[rR]outer|app|routes?|\w*[gG]roup)$/.test(router);
    // A client's call looks the same, but its result is used and it takes data.
    const isRequest =
      CLIENT.test(router) &&
      !text.whole.includes(`${router} = new Hono`) &&
      !new RegExp(`${wholeWord(router)} :?= .*(Group|Router)`).test(text.whole);
    if (
      isRequest ||
      /\b(await|return)\b/.test(text.line(line).split("(")[0] ?? "") ||
      !(name.startsWith("/") || (isRouter && !/\.[jt]sx?$/.test(text.path)))
    )
      return [];
    return {
      name: joinRoute(prefixAt(text, line), CHAINED_GROUP.exec(text.line(line))?.[1], name),
      within: methodOf(verb ?? /\.Methods\((?:http\.Method|")(\w+)/.exec(rest)?.[1] ?? method),
      detail: router || text.under(line, /(\w+) = /),
      lastLine: text.blockEnd(line),
      handler: handlerIn(rest),
    };
  });
}

/** A line that opens a block of routes with a prefix. */
const GROUP = /(?:\.Route\(|prefix\(|['"]prefix['"] => )["']([^"']*)/;
const CHAINED_GROUP = /(?:\.(?:Map)?Group|\.PathPrefix|\bprefix)\(["']([^"']*)/;

function prefixAt(text: Text, line: number): string {
  const groups = text.parents(line).map((at) => GROUP.exec(text.line(at))?.[1]);
  // Laravel puts this file's routes under `/api`.
  return joinRoute(/(^|\/)routes\/api\.php$/.test(text.path) ? "api" : "", ...groups.toReversed());
}

function handlerIn(rest: string): Found["handler"] {
  const { holder = "", name } =
    (
      /(?<holder>\w+)(?:::class,\s*['"]|@)(?<name>\w+)['"]/.exec(rest) ??
      /(?<name>\w+)(?:::class\)|\.as_view\()/.exec(rest) ??
      /(?:(?<holder>\w+)\.)?(?<name>\w+)\)*\s*(?:\)\.\w+\(.*|\)[;,]?|, *(?:name=|\{).*)$/.exec(rest)
    )?.groups ?? {};
  return name && !/=>|\bfunc(tion)?\b/.test(rest) ? { name, holder } : undefined;
}

const RESOURCE_ACTIONS = [
  ["GET", "", "index"],
  ["POST", "", "store"],
  ["GET", "{id}", "show"],
  ["PUT", "{id}", "update"],
  ["DELETE", "{id}", "destroy"],
] as const;

function laravelResources(text: Text): Found[] {
  return text.find(
    /Route::(?:apiR|r)esource\(\s*['"](?<name>[^'"]+)['"],\s*[\w\\]*?(?<holder>\w+)::class/g,
    ({ name, holder = "" }, line) =>
      RESOURCE_ACTIONS.map(([within, tail, action]) => ({
        name: joinRoute(prefixAt(text, line), name, tail),
        within,
        handler: { name: action, holder },
      })),
  );
}

function decoratedRoutes(text: Text): Found[] {
  return text.find(DECORATOR, ({ router, method, name, rest = "" }, at) => {
    const line = text.line(at).includes(`@${router}`) ? at : at - 1;
    const prefix = new RegExp(`\\b${router}\\s*=\\s*[\\w.]+\\([^)]*?prefix=["']([^"']*)`).exec(text.whole)?.[1];
    const listed = /methods=[[(]([^\])]*)/.exec(rest)?.[1]?.match(/\w+/g) ?? [method === "route" ? "get" : method];
    const lastLine = text.blockEnd(text.annotated(line));
    return listed.map((verb) => ({
      name: joinRoute(prefix, name),
      within: methodOf(verb),
      detail: router,
      line,
      lastLine,
    }));
  });
}

function djangoRoutes(text: Text): Found[] {
  return text.find(
    /\b(?:re_)?(?:path|url)\(\s*r?["'](?<name>[^"']*)["'],\s*(?!include\()(?<rest>[^\s][^\n]*)/g,
    ({ name, rest = "" }, line) => {
      const nested = text
        .parents(line)
        .map((at) => /^.*path\(\s*r?["']([^"']*)["'],\s*include\(\s*\[/.exec(text.between(at, at + 3))?.[1]);
      const { holder = "", view } = /^(?:(?<holder>\w+)\.)*?(?<view>\w+)(?:\.as_view|[,)])/.exec(rest)?.groups ?? {};
      return /^include\b/.test(rest) || !view
        ? []
        : {
            name: joinRoute(...nested.toReversed(), name),
            detail: text.under(line, /^(\w+) \+?= /),
            handler: { name: view, holder },
          };
    },
  );
}

/** Spring, JAX-RS, ASP.NET, NestJS, Symfony, Rocket and Actix: what annotates the class is the prefix of its methods. */
function annotatedRoutes(text: Text): Found[] {
  const [marked] = text.path.endsWith(".cs") ? text.find(OWN_ATTRIBUTE) : [];
  let [prefix, controller] = [marked?.name ?? "", ""];
  return text.find(ANNOTATION, ({ method = "", name = "", rest = "" }: Groups, line) => {
    const at = text.annotated(line);
    const type = /\b(?:class|interface) (\w+)/.exec(text.line(at))?.[1];
    if (type) {
      [prefix, controller] = [name || (controller === type ? prefix : ""), type];
      return [];
    }
    const action = /(\w+)\s*\(/.exec(text.line(at).replace(/^.*@\w+\(.*?\)\s+(?=public)/, ""))?.[1] ?? "";
    const hasOwnPath = !name && /^[ \t]*(\[Route|@Path)\(/m.test(text.between(line - 1, at));
    const isAbsolute = /^~?\//.test(name) && text.path.endsWith(".cs");
    const whole = isAbsolute ? joinRoute(name.replace("~", "")) : joinRoute(prefix, name);
    const filled = whole
      .replace("[controller]", (controller || stemOf(text.path)).replace(/Controller$/, ""))
      .replace("[action]", action);
    return hasOwnPath
      ? []
      : {
          name: filled,
          within: methodOf(/RequestMethod\.(\w+)/.exec(rest)?.[1] ?? method),
          lastLine: text.blockEnd(at),
          detail: marked && !controller && !isAbsolute ? UNKNOWN_ROUTER : undefined,
        };
  });
}

/** A controller with no action of its own serves those of its base class, under its own path. */
function inheritedRoutes(text: Text): Found[] {
  if (/\[(Http[A-Z]|Route\b)/.test(text.whole) || !/Controller\s*:\s*(?!Controller(Base)?\b)\w/.test(text.whole))
    return [];
  return text.find(OWN_ATTRIBUTE, ({ name, type = "" }) => ({
    name: joinRoute((name ?? type).replace("[controller]", type)),
    detail: UNKNOWN_ROUTER,
  }));
}

/** Next.js, SvelteKit and Nuxt: the folder is the path. */
function fileRoutes(text: Text): Found[] {
  const { path } = text;
  const [, inner = "", verb] =
    /(?:^|\/)(?:app|routes|pages|server)\/(.*?)(?:\/(?:route|page|\+server|index))?(?:\.(get|post|put|patch|delete))?\.[jt]sx?$/.exec(
      path,
    ) ?? [];
  const name = joinRoute(inner.replace(/(^|\/)(\([^/]*\)|@[^/]*)/g, ""));
  const handlers = text.find(
    /^export (?:async )?(?:function|const) (?<within>GET|POST|PUT|PATCH|DELETE)\b/gm,
    (_, line) => ({ name, lastLine: text.blockEnd(line) }),
  );
  const isPage = /page\.\w+$/.test(path);
  const whole = () =>
    text.find(/^export default\b/gm, (_, line) => ({
      name,
      within: isPage ? "GET" : methodOf(verb),
      lastLine: isPage ? line : text.lines.length,
    }));
  return handlers.length > 0 ? handlers : whole();
}

/** OpenAPI, in YAML or in JSON that is laid out in lines. */
function describedRoutes(text: Text): Found[] {
  return text.find(/^[ \t]+"?(?<within>get|post|put|patch|delete)"?:/gm, ({ within }, line) => {
    const name = text.under(line, /^[ \t]+["']?(\/[^"'\s]*?)["']?:( \{)?$/);
    return name ? { name, within: methodOf(within), lastLine: text.blockEnd(line) } : [];
  });
}
