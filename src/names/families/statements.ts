// MyBatis keeps a mapper method's SQL in XML, under the interface's full name.

import type { Family } from "../family.ts";
import type { Found } from "../found.ts";
import { matching, type Text } from "../text.ts";

const ELEMENT =
  /<(select|insert|update|delete|sql|resultMap)\s[^>]*?\bid\s*=\s*["'](\w+)[^>]*?(?:\/>|>[\s\S]*?<\/\1>)/g;

export const statements: Family = {
  noun: "mapped statement",
  verb: "runs",
  chance: { declaration: 0.9, use: 0.8 },
  readers: [
    { end: "declaration", files: /\.xml$/, needs: ["mapper"], read: statementsIn },
    {
      end: "use",
      files: /\.(java|kt)$/,
      needs: ["interface"],
      read: (text) =>
        text.find(
          /^[ \t]+(?!default |static |return )(?:@\w+(?:\((?:[^()\n]|\([^()\n]*\))*\))? )*(?:[\w<>[\],.?]+ +)+(?<name>\w+) ?\(/gm,
          (_, line) => {
            const hasOwnSql = /@(Select|Insert|Update|Delete)\w*\((?:(?!\bfun )[^;])*$/.test(
              text.between(line - 20, line - 1),
            );
            const type = hasOwnSql ? undefined : text.under(line, /\binterface (\w+)/);
            return type
              ? { within: `${/^package ([\w.]+)/m.exec(text.whole)?.[1]}.${type}`, lastLine: text.blockEnd(line) }
              : [];
          },
        ),
    },
    {
      end: "use",
      files: /\.(java|kt)$/,
      needs: ["SqlSession"],
      read: matching(/"(?<within>\w+(?:\.\w+)*)\.(?<name>\w+)"/g, { isLoose: true }),
    },
  ],
  keyOf: ({ within, name }) => `${within}.${name}`,
  isMissing: ({ within }, names) => names.declarations(statements).some((other) => other.within === within),
};

/** A statement is also declared at each fragment and result map that it names, since an edit there changes it too. */
function statementsIn(text: Text): Found[] {
  const within = /<mapper\s[^>]*?\bnamespace\s*=\s*["']([\w.]+)/.exec(text.whole)?.[1];
  const elements = Array.from(text.whole.matchAll(ELEMENT), ({ 0: body, 1: tag = "", 2: name = "", index }) => ({
    body,
    isPart: tag === "sql" || tag === "resultMap",
    found: { name, within, line: text.lineAt(index), lastLine: text.lineAt(index + body.length - 1) },
  }));
  return elements.flatMap(({ body, isPart, found }) => {
    const named: string[] = body.match(/(?<=\b(?:refid|resultMap)=["'])\w+/g) ?? [];
    const parts = elements.filter((other) => other.isPart && named.includes(other.found.name));
    return isPart ? [] : [found, ...parts.map((part) => ({ ...part.found, name: found.name }))];
  });
}
