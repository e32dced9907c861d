// The fields and operations of a .proto, GraphQL or OpenAPI schema, and the written code that uses them. Generated code
// lies between the two, and is passed over: a field is known by its name in any spelling, near the name of its message.

import { extname } from "node:path";
import { isCompound, spellingsOf } from "../../files/keys.ts";
import { CODE, type Family, fold, type Names, type Site } from "../family.ts";
import type { Found } from "../found.ts";
import type { Text } from "../text.ts";

const ROOT_TYPE = /^(Query|Mutation|Subscription)$/;
const NEAR_LINES = 25;
const ACCESSOR = /^(?:[gGsS]et|has|clear|resolve)_?(?=[A-Z])|^resolve_/;

export const messages: Family = {
  noun: "field",
  verb: "uses",
  chance: { declaration: 0.35, use: 0.6 },
  readers: [
    { end: "declaration", files: /\.proto$/, read: protoFields },
    { end: "declaration", files: /\.(graphqls?|gql)$/, read: graphqlFields },
    { end: "declaration", files: /\.[jt]s$/, needs: ["typeDefs"], read: graphqlFields },
    { end: "declaration", files: /\.(ya?ml|json)$/, needs: ["openapi", "swagger"], read: openApiFields },
    {
      end: "use",
      files: CODE,
      read: (text) =>
        text.find(/(?:(?<=\.|->)|(?<![\w$"'])(?=\w+(?:: |\(|=(?!=))))(?<name>[A-Za-z]\w+)/g, () => ({ isLoose: true })),
    },
    {
      end: "use",
      files: /\.(graphql|gql|[jt]sx?|vue|svelte)$/,
      needs: ["query", "mutation", "fragment"],
      read: selectedFields,
    },
  ],
  keyOf: ({ name }) => fold(name.replace(ACCESSOR, "")),
  searchWords({ name }) {
    const capital = name.replace(/(?:^|_)([a-z])/g, (_, letter) => letter.toUpperCase());
    return [
      ...spellingsOf(name),
      capital,
      capital.charAt(0).toLowerCase() + capital.slice(1),
      `Get${capital}`,
      `get${capital}`,
      `set${capital}`,
    ];
  },
  fit(declaration, use, names) {
    const { within = "", name, detail } = declaration;
    // An operation's name is its own, and says enough where it has several words.
    if (detail === "operation")
      return fold(name) === fold(use.name.replace(/^resolve_?/, "")) &&
        (use.within === "query" || (isCompound(name) && isOfService(declaration, use, names)))
        ? 0.9
        : 0;
    const around = names.text(use.path, use.side).between(use.line - NEAR_LINES, use.line);
    if (use.within === "query")
      return new RegExp(`\\b${within}s?\\b`, "i").test(around) ? 0.8 : isCompound(name) ? 0.45 : 0;
    const isQualified = new RegExp(
      `(\\w*(pb\\d?|v\\d|proto|api|gen)\\w*\\.${within}\\b|\\b${within}(Schema\\b|\\.newBuilder))`,
    ).test(around);
    const isNear =
      isQualified ||
      (names.mentions(within).has(use.path) && (isCompound(within) || isCompound(name)) && around.includes(within));
    return !isNear ? 0 : isCompound(name) || isCompound(within) ? 0.7 : 0.45;
  },
  // Where a written type has the message's name, that is the one which the code means.
  isObvious: ({ path }, { within }, names) =>
    names
      .filesWith(within ?? "")
      .some(
        (other) =>
          extname(other) === extname(path) &&
          new RegExp(`\\b(class|interface|type) ${within}\\b`).test(names.text(other).whole),
      ),
  // The project's own types often have fields of the same names.
  mayOutlive: (use, names) => use.within !== "query" && declaresItself(use, names),
  labelOf: ({ within, name, detail }) => (within && detail !== "operation" ? `${within}.${name}` : name),
};

function isOfService({ within = "", path }: Site, use: Site, names: Names): boolean {
  const { whole } = names.text(use.path, use.side);
  return path.endsWith(".proto")
    ? fold(whole).includes(fold(within)) ||
        (/pb\b|grpc|connect/.test(whole) && !/[sS]tore\.\w+\(/.test(names.text(use.path, use.side).line(use.line)))
    : /resolver|Query|Mutation|Api|client/i.test(whole);
}

function declaresItself({ name }: Site, names: Names): boolean {
  const declaration = new RegExp(
    `^\\s+(?:(?:private|public|readonly|val|var) )*(?:\\w+ )?${name}(?:\\??: \\w[^,]*$| +[*\\[\\w][^=(]*$|;)`,
    "m",
  );
  return names.filesWith(name).some((path) => CODE.test(path) && declaration.test(names.text(path).whole));
}

function protoFields(text: Text): Found[] {
  const holder = (line: number) => text.under(line, /^[ \t]*(?:message|enum|service) (\w+)/);
  return [
    ...text.find(/^[ \t]+(?!option |reserved )(?:[\w.]+ |map<.*> )*(?<name>\w+) = \d+/gm, (_, line) => ({
      within: holder(line),
    })),
    ...text.find(/^[ \t]+rpc (?<name>\w+)/gm, (_, line) => ({
      within: holder(line),
      detail: "operation",
      lastLine: text.blockEnd(line),
    })),
  ];
}

function graphqlFields(text: Text): Found[] {
  return text.find(/^[ \t]+(?<name>\w+)(?=[(:]|$)/gm, (_, line) => {
    const [opener = 0] = text.parents(line);
    const within = /^[ \t]*(?:extend )?(?:type|input|interface|enum) (\w+)[^=]*$/.exec(text.line(opener))?.[1];
    return within
      ? { within, lastLine: text.blockEnd(line), detail: ROOT_TYPE.test(within) ? "operation" : undefined }
      : [];
  });
}

function selectedFields(text: Text): Found[] {
  return text.find(/^[ \t]+(?:\w+: )?(?<name>\w+)(?=\(| \{|$| @)/gm, (_, line) =>
    text.under(line, /^(?:.*`)?\s*(query|mutation|subscription|fragment)\b[^=:]*[({]/)
      ? { within: "query", isLoose: true }
      : [],
  );
}

function openApiFields(text: Text): Found[] {
  const keyOn = (line = 0) => /^[ \t]*"?([\w-]+)"?:/.exec(text.line(line))?.[1];
  const properties = text.find(/^[ \t]+"?(?<name>\w+)"?:(?: \{)?$/gm, (_, line) => {
    const [list, type, all] = text.parents(line).map((at) => keyOn(at));
    return list === "properties" && /^(schemas|definitions)$/.test(all ?? "")
      ? { within: type, lastLine: text.blockEnd(line) }
      : [];
  });
  return [...properties, ...text.find(/\boperationId"?: ["']?(?<name>[\w-]+)/g, () => ({ detail: "operation" }))];
}
