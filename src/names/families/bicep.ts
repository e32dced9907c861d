// The parameters of a Bicep module. Each belongs to the file that declares it.

import { folderOf, joinPath } from "../../languages/paths.ts";
import type { Found } from "../found.ts";
import { type Invocation, inputs } from "../inputs.ts";
import type { Text } from "../text.ts";

const files = /\.bicep$/;

export const moduleParameters = inputs("module", "parameter", { files, needs: ["module"], callsIn }, [
  { end: "declaration", files, read: parametersIn },
]);

function parametersIn(text: Text): Found[] {
  return text.find(/^param (?<name>\w+)(?<rest>.*)/gm, ({ rest = "" }) => ({
    within: text.path,
    isRequired: !/[=?{]/.test(rest),
  }));
}

/** A call whose parameters are not written out may pass any. */
function callsIn(text: Text): Invocation[] {
  return text.find(/^module \w+ '(?<name>[\w./-]+)'/gm).flatMap(({ name, line }) =>
    text.children(line, /^\s+(params): \{$/).map((list) => {
      const given = text.children(list.line, /^\s+(\w+):/);
      return { name, line, within: joinPath(folderOf(text.path), name), given };
    }),
  );
}
