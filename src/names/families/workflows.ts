// The inputs of a reusable GitHub workflow, which belong to its file, and of an action, which belong to its folder.

import { folderOf, joinPath } from "../../languages/paths.ts";
import type { Found } from "../found.ts";
import { type Invocation, inputs } from "../inputs.ts";
import type { Text } from "../text.ts";

const files = /(^|\/)(\.github\/workflows\/[^/]+|action)\.ya?ml$/;
const KEY = /^\s+([\w-]+):/;

const ownerOf = ({ path }: Text) => (path.includes(".github/workflows/") ? path : folderOf(path));

export const workflowInputs = inputs("workflow", "input", { files, needs: ["uses"], callsIn }, [
  { end: "declaration", files, needs: ["inputs"], read: inputsIn },
  {
    end: "use",
    files,
    read: (text) => text.find(/(?<![\w-])inputs\.(?<name>[\w-]+)/g, () => ({ within: ownerOf(text), isMinor: true })),
  },
]);

function inputsIn(text: Text): Found[] {
  return text.find(/^ *inputs:/gm).flatMap((list) =>
    text.children(list.line, KEY).map((input) => {
      const options = text.between(input.line, input.lastLine ?? input.line);
      const isByHand = text.under(list.line, /(workflow_dispatch):/);
      const isRequired = /\brequired: true/.test(options) && !/\bdefault:/.test(options) && !isByHand;
      return { ...input, within: ownerOf(text), isRequired };
    }),
  );
}

function callsIn(text: Text): Invocation[] {
  return text.find(/^[ -]+uses: ["']?(?<name>\.\/[\w./-]*)/gm).map(({ name, line }) => {
    const step = /^ *-/.test(text.line(line)) ? line : (text.parents(line)[0] ?? line);
    const given = text.children(step, /^\s+(with):/).flatMap((list) => text.children(list.line, KEY));
    return { name, line, within: joinPath("", name).replace(/\/$/, ""), given };
  });
}
