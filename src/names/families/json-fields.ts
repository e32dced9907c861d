// The keys of the JSON that a server writes, and the clients that read them. A key belongs to its struct, and a client is
// tied to that by the other keys that it reads, by the route that it requests, or by what it calls the value.

import { extname } from "node:path";
import { unique } from "../../collections.ts";
import { isCompound, isTellingKey, wordsOf } from "../../files/keys.ts";
import { CODE, type Family, foldSingular, type Names, SCRIPT, type Site, TEMPLATE } from "../family.ts";
import { JSON_DECLARATIONS } from "../json-declarations.ts";
import { routes } from "./routes.ts";

const NEAR_LINES = 10;
/** What each sign adds to the odds that a use means a field. A lead takes 1.5. */
const ODDS = { compound: 0.75, sibling: 0.75, commonSibling: 0.4, route: 0.75, name: 0.75 };
const ROLE = /(Dto|DTO|Response|Request|Out|View|Model|Schema|Serializer|Resource|Json|JSON)$/;

const QUOTED = /(?:\b(?<within>\w+)(?:\[|\.(?:get|fetch|dig|opt)\w*\())["'](?<name>\w+)["'](?!\] *=[^=])/g;
/** A typed client states the key of each field that it decodes. */
const DECODED =
  /(?:\b(?:Serial(?:ized)?Name|Json(?:Key|Property(?:Name)?)?)\((?:\w+ ?[=:] )?|\bcase \w+ = )["'](?<name>\w+)["']/g;
const MEMBER = /(?<within>\w+)(?:[!?]|\[\w+\])?\.(?<name>\w+)\b(?!\()/g;
const KEY = /(?<=^[ \t]*|[{,;] *|readonly )["']?(?<name>\w+)["']?(?=\??: |(?:,[\w\s,:]*| *)\}(?: =|\)|:)|,$)/gm;

export const jsonFields: Family = {
  noun: "JSON field",
  verb: "names",
  chance: { declaration: 0, use: 0.4 },
  readers: [
    ...JSON_DECLARATIONS,
    { end: "use", files: new RegExp(`${CODE.source}|${TEMPLATE.source}|\\.dart$`), read: (text) => text.find(QUOTED) },
    { end: "use", files: /\.(swift|kt|java|cs|dart)$/, read: (text) => text.find(DECODED) },
    {
      end: "use",
      files: new RegExp(`${SCRIPT.source}|\\.html$`),
      // Each step of `a.b.c` is a use, so the match may not consume its name.
      read: (text) => [...text.find(new RegExp(`\\b(?=${MEMBER.source})`, "g")), ...text.find(KEY)],
    },
  ],
  matters: (_, earlier) => earlier !== undefined,
  fit(declaration, use, names) {
    // Within one language the server's own types are at hand, and a string is some other key.
    if (
      extname(declaration.path) === extname(use.path) &&
      (declaration.detail || !requestsRouteOf(declaration, use, names))
    )
      return 0;
    const siblings = siblingsOf(declaration, names);
    const beside = names
      .sitesIn(use.path, jsonFields, "use")
      .filter(
        ({ within, line }) => within === use.within && Math.abs(line - use.line) <= NEAR_LINES * (within ? 4 : 1),
      );
    const shared = unique(beside.map(({ name }) => name)).filter((name) => siblings.includes(name));
    const odds =
      shared.reduce((sum, name) => sum + (isTellingKey(name) ? ODDS.sibling : ODDS.commonSibling), 0) +
      ODDS.compound * Number(isCompound(use.name)) +
      ODDS.route * Number(requestsRouteOf(declaration, use, names)) +
      ODDS.name * Number(isNamedAlike(declaration, use, names));
    return odds / (odds + 1);
  },
  hasRivals: true,
  mayOutlive(_, names, gone) {
    const { name, within, path, detail } = gone;
    const holders = names.filesWith(name).filter((other) => extname(other) === extname(path));
    // A key that is written by hand may be written anywhere, in any form.
    if (detail) return !isCompound(name) || holders.some((other) => names.mayDeclare(other));
    const count = (other: string, side: Site["side"]) =>
      names.sitesIn(other, jsonFields, "declaration", side).filter((site) => site.name === name).length;
    const isMoved = holders.some(
      (other) => count(other, "head") > count(other, "base") - Number(other === path) || names.isAdded(other),
    );
    return isMoved || !names.sitesIn(path, jsonFields, "declaration").some((site) => site.within === within);
  },
  // A key with no receiver may be a variable too, which has other uses.
  respell: (use, _gone, now) => (use.within ? now.name : undefined),
  labelOf: ({ within, name }) => (within ? `${within}.${name}` : name),
};

function siblingsOf({ path, side, within, name, line }: Site, names: Names): string[] {
  return names
    .sitesIn(path, jsonFields, "declaration", side)
    .filter(
      (other) =>
        other.within === within && other.name !== name && (within || Math.abs(other.line - line) <= NEAR_LINES),
    )
    .map((other) => other.name);
}

/** Whether the client's file requests a route of a file that names the struct. */
function requestsRouteOf({ path, within }: Site, use: Site, names: Names): boolean {
  const requests = names.sitesIn(use.path, routes, "use");
  const isServer = (other: string) => other === path || (within !== undefined && names.mentions(within).has(other));
  return requests.some((request) => names.declarationsOf(request).some(({ site }) => isServer(site.path)));
}

/** The receiver, or the type that lists the key, is called after the struct. */
function isNamedAlike({ within = "" }: Site, use: Site, names: Names): boolean {
  const holder = use.within ?? names.text(use.path).under(use.line, /\b(?:interface|type|class) (\w+)/) ?? "";
  const [ours, theirs] = [within, holder].map((name) => foldSingular(wordsOf(name.replace(ROLE, "")).at(-1) ?? ""));
  return Boolean(ours) && ours === theirs;
}
