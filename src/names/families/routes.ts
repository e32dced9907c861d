// Routes by their path, as clients and tests ask for them.

import { bestFirst } from "../../collections.ts";
import { isImport } from "../../languages/line-looks.ts";
import { joined } from "../../text/patterns.ts";
import { CODE_OR_TEMPLATE, type Family } from "../family.ts";
import type { Found } from "../found.ts";
import { ROUTE_DECLARATIONS, UNKNOWN_ROUTER } from "../routes/declarations.ts";
import { withMounts } from "../routes/mounts.ts";
import { ANY, literalsOf, pathFit, segmentsOf } from "../routes/paths.ts";
import type { Text } from "../text.ts";

const REQUESTED = joined("g", [
  // The opening quote, and perhaps a base address
  String.raw`(?<quote>["'\x60])(?:@\{|~|redirect:|(?:\$?\{[^{}\n]*\}|%s)(?=\/)|(?=api\/))?`,
  // The path, with what is interpolated
  String.raw`(?<name>(?:\/|api\/)(?:\$\{[^{}\n]*\}|\{\{[^{}\n]*\}\}|(?!\$\{|\{\{)[^"'\x60\s(])*)`,
  // Thymeleaf's arguments, and the closing quote
  String.raw`(?:\([^"\n]*)?\k<quote>`,
  // A value that is appended, and more path after it
  String.raw`(?<more>\s*(?:\+|\. )\s*[\w$.()>[\]-]+(?:\s*(?:\+|\. )\s*["'](?<tail>\/[^"'\s]*))?)?`,
]);
const METHOD_BEFORE =
  /.*(?:\b|Method)(get|post|put|patch|del(?:ete)?)(?:_?json|Async|As\w+|From\w+|For\w+)?(?:(?:<.*>)?\(|"?, | [f$]?$)/i;
/** With no method, something else must say that a string is an address. */
const ADDRESS =
  /url|uri|href|src=|action|endpoint|fetch|request|redirect|route|link|\bto=|push|navigate|visit|location/i;
const METHOD_BESIDE = /\bmethod["']?\s*[:=]\s*["'](\w+)/i;
const FETCHES = /\b(\$?fetch|useFetch|axios\.\w+|https?\.\w+|api\.\w+)(<.*>)?\(\s*$/;
const NO_ADDRESS = joined("", [
  // What works on text or on files
  String.raw`\b(startsWith|endsWith|HasPrefix|TrimPrefix|startswith|includes|replace|split|join|Join|open`,
  // What mounts a router, or titles a test
  String.raw`|use|route|Group|Mount|StripPrefix|prefix|describe|it|test)\W*(\w[\w.]*, )?$`,
]);

export const routes: Family = {
  noun: "route",
  verb: "requests",
  chance: { declaration: 0.6, use: 0.6 },
  readers: [...ROUTE_DECLARATIONS, { end: "use", files: CODE_OR_TEMPLATE, read: requestsIn }],
  keyOf: () => "",
  // The rarest of its words, as it is spelled.
  searchWords(declaration, names) {
    const literals = literalsOf(segmentsIn(declaration));
    const words = (declaration.name.match(/[\w-]+/g) ?? []).filter((word) => literals.includes(word.toLowerCase()));
    const [rarest] = bestFirst(words.slice(-2), (word) => -names.mentions(word).size);
    return rarest ? [rarest, rarest.toLowerCase()] : [];
  },
  complete: withMounts,
  fit(declaration, use, names) {
    const isDeclaring = () => names.sitesIn(use.path, routes, "declaration").some(({ line }) => line === use.line);
    const fit = pathFit(segmentsIn(declaration), segmentsIn(use), use.detail === "request");
    if (fit === 0 || (declaration.within && use.within && declaration.within !== use.within) || isDeclaring()) return 0;
    // A path that stands alone is most often a link.
    return fit * (use.within || !declaration.within ? 1 : declaration.within === "GET" ? 0.8 : 0.7);
  },
  isMissing(use, names) {
    const [asked, declared] = [segmentsIn(use), names.declarations(routes).map(segmentsIn)];
    const [first] = literalsOf(asked);
    const mayBe = (route: string[]) =>
      route.length <= asked.length &&
      route
        .toReversed()
        .every((segment, back) => [segment, asked.at(-1 - back)].includes(ANY) || segment === asked.at(-1 - back)) &&
      literalsOf(route).some((segment) => asked.includes(segment));
    const neighbours = names.declarations(routes).filter((route) => literalsOf(segmentsIn(route))[0] === first);
    // Only where its neighbours are ours, and no method, unseen prefix or base class could explain it.
    const isKnown = neighbours.length > 0 && neighbours.every(({ detail }) => detail !== UNKNOWN_ROUTER);
    return isKnown && !declared.some(mayBe);
  },
  labelOf: ({ within, name }) => (within ? `${within} ${name}` : name),
};

const segmentCache = new WeakMap<Found, string[]>();

function segmentsIn(site: Found): string[] {
  const segments = segmentCache.get(site) ?? segmentsOf(site.name);
  segmentCache.set(site, segments);
  return segments;
}

function requestsIn(text: Text): Found[] {
  return text.find(REQUESTED, ({ quote = "", name = "", more, tail = "" }, line) => {
    const own = text.line(line);
    const opening = own.lastIndexOf(quote, Math.max(0, own.indexOf(name) - 1));
    const opener =
      /[({]$/.test(text.line(line - 1)) && own.slice(0, opening).trim().length < 6 ? text.line(line - 1).trim() : "";
    const before = `${opener}${own.slice(0, opening).trimStart()}`;
    if (name.length < 2 || name.startsWith("//") || isImport(own) || NO_ADDRESS.test(before)) return [];
    const written =
      METHOD_BEFORE.exec(before)?.slice(1).find(Boolean) ??
      METHOD_BESIDE.exec(
        /\baction=|\burl: /.test(own) ? text.between(line - 1, line + 1) : text.between(line, text.blockEnd(line)),
      )?.[1];
    const method = written ?? (/\b(href|src)=/.test(own) ? "GET" : undefined);
    if (!method && !ADDRESS.test(before) && !/^\/?api\/|redirect:/.test(name + own.slice(opening, opening + 10)))
      return [];
    return {
      name: more && name.endsWith("/") ? `${name}{}${tail}` : name,
      within: method?.toUpperCase().replace(/^DEL$/, "DELETE"),
      detail: written || FETCHES.test(before) ? "request" : undefined,
      isLoose: !FETCHES.test(before),
    };
  });
}
