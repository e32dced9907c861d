// How each server's language gives a struct's fields their keys in JSON.

import { wordsOf } from "../files/keys.ts";
import { capitalised } from "../text/words.ts";
import type { Reader } from "./family.ts";
import type { Found } from "./found.ts";
import { matching, type Text } from "./text.ts";

interface Format extends Pick<Reader, "files" | "needs"> {
  /** Ends with the field's name. */
  field: RegExp;
  /** The key, where it is stated. */
  alias: RegExp;
  /** The alias follows the field. Otherwise it stands before it. */
  isAliasAfter?: boolean;
  isCamelByDefault?: boolean;
}

const STRUCT = /\b(?:class|struct|record|type|enum|interface) ([A-Z]\w*|\w+(?= struct))(?=.*[({:]|\s+\{)/g;
const HIDDEN = /JsonIgnore\b(?!\()|serde\(.*\bskip(_serializing)?\b|json:"-"|exclude=True/;
const JVM = {
  field:
    /\b(?:(?:private|public|protected) (?:final )?[\w.]+(?:<.*>)?(?:\[\])? (?=\w+ *[;=])|va[lr] |[\w>\]] (?=\w+\s*[,)])(?<=\brecord \w+\([^{;]{0,2000}))(\w+)/g,
  alias: /@(?:JsonProperty|SerializedName|SerialName|Json)\((?:\w+ *= *)?"([^"]+)"/,
};
const DOTNET = {
  field:
    /\b(?:public (?:\w+ )?[\w.]+(?:<.*>)?[?[\]]* (?=\w+\s*\{\s*get)|[\w>\]?] (?=\w+\s*[,)])(?<=\brecord \w+\([^{;]{0,2000}))(\w+)/g,
  alias: /\bJsonProperty(?:Name)?\((?:\w+ *= *)?"([^"]+)"/,
  isCamelByDefault: true,
};

const FORMATS: Format[] = [
  {
    files: /\.go$/,
    needs: ["json"],
    field: /^[ \t]+(\w+)(?= .*\bjson:")/gm,
    alias: /\bjson:"(\w[^",]*)/,
    isAliasAfter: true,
  },
  { files: /\.(java|kt)$/, needs: ["JsonProperty", "JsonNaming", "SerializedName", "SerialName"], ...JVM },
  { files: /(Dto|DTO|Response)\.(java|kt)$/, ...JVM },
  { files: /\.cs$/, needs: ["JsonPropertyName", "JsonProperty"], ...DOTNET },
  { files: /(Dto|Response)\.cs$/, ...DOTNET },
  {
    files: /\.rs$/,
    needs: ["Serialize"],
    field: /^ {4}(?:pub(?:\(\w+\))? )?([a-z]\w*)(?=: )/gm,
    alias: /\brename(?: *= *|\(serialize *= *)"([^"]+)"/,
  },
  {
    files: /\.py$/,
    needs: ["pydantic", "BaseModel", "serializers", "marshmallow"],
    field: /^ {4}([a-z]\w*)(?=: \S.*(?<!,)$| = (?:serializers|fields)\.)/gm,
    alias: /\b(?:(?:serialization_)?alias|data_key)=["']([^"']+)/,
    isAliasAfter: true,
  },
];

export const JSON_DECLARATIONS: Reader[] = [
  ...FORMATS.map((format): Reader => ({ ...format, end: "declaration", read: (text) => fieldsIn(text, format) })),
  {
    end: "declaration",
    files: /\.(py|go|rb|php|cpp|cc)$/,
    needs: ["json", "JSON", "jsonify", "JsonResponse", "QJsonObject", "json_encode"],
    read: matching(/(?<=\[|^[ \t]*|[{,] ?)["'](?<name>\w+)["'](?:\] =|:| =>) /gm, { detail: "by hand" }),
  },
  { end: "declaration", files: /\.jbuilder$/, read: matching(/\bjson\.(?<name>\w+)[ (]/g, { detail: "by hand" }) },
];

function fieldsIn(text: Text, { field, alias, isAliasAfter, isCamelByDefault }: Format): Found[] {
  const { whole } = text;
  const [structs, fields] = [[...whole.matchAll(STRUCT)], [...whole.matchAll(field)]];
  return fields.flatMap(({ 0: match, 1: own = "", index }, at): Found | [] => {
    const struct = structs.findLast((one) => one.index < index);
    if (!struct) return [];
    const line = text.lineAt(index + match.length - 1);
    const start = isAliasAfter ? index : Math.max(struct.index, fields[at - 1]?.index ?? 0);
    const notes = isAliasAfter ? text.between(line, text.blockEnd(line)) : whole.slice(start, index);
    if (HIDDEN.test(notes)) return [];
    const stated = alias.exec(notes);
    if (stated?.[1]) return { name: stated[1], within: struct[1], line: text.lineAt(start + stated.index) };
    const heading = text.between(text.lineAt(struct.index) - 3, text.lineAt(struct.index) + 2);
    const [first, ...others] = wordsOf(own);
    const isCamel = isCamelByDefault || /camelCase|to_camel|Camel\w*\)/.test(heading);
    const name = /SnakeCase/.test(heading)
      ? [first, ...others].join("_")
      : isCamel
        ? first + others.map(capitalised).join("")
        : own;
    return { name, within: struct[1], line };
  });
}
