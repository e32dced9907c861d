// The variables and outputs of a Terraform module. Each belongs to the folder that declares it.

import { folderOf, joinPath } from "../../languages/paths.ts";
import type { Family, Reader } from "../family.ts";
import type { Found } from "../found.ts";
import { type Invocation, inputs } from "../inputs.ts";
import type { Text } from "../text.ts";

const TERRAFORM = /\.(tf|tofu)$/;
const MODULES = { files: TERRAFORM, needs: ["module"] };
const OWN_ARGUMENT = /^(source|version|count|for_each|providers|depends_on)$/;

export const moduleVariables = inputs("module", "variable", { ...MODULES, callsIn }, [
  blocks("variable"),
  { end: "use", files: TERRAFORM, read: inOwnFolder(/\bvar\.(?<name>[\w-]+)/g) },
  { end: "use", files: /\.tfvars$/, read: inOwnFolder(/^(?<name>[\w-]+) *=/gm) },
]);

export const moduleOutputs: Family = {
  noun: "module output",
  verb: "reads",
  chance: { declaration: 0.4, use: 0.4 },
  readers: [
    blocks("output"),
    {
      end: "use",
      ...MODULES,
      read: (text) => text.find(/\bmodule\.(?<within>[\w-]+)(?:\[[^\]]*\])?\.(?<name>[\w-]+)/g),
    },
  ],
  fit: ({ within }, use, names) =>
    Number(
      names
        .filesOf(MODULES)
        .filter((path) => folderOf(path) === folderOf(use.path))
        .some((path) => callsIn(names.text(path)).some((call) => call.name === use.within && call.within === within)),
    ),
  respell: (_use, _gone, now) => now.name,
};

function blocks(keyword: string): Reader {
  const read = (text: Text) =>
    text.find(new RegExp(`^${keyword} "?(?<name>[\\w-]+)`, "gm"), (_, line) => {
      const lastLine = Math.max(line, text.blockEnd(line));
      const isRequired = !/\bdefault *=/.test(text.between(line, lastLine));
      return { within: folderOf(text.path), lastLine, isRequired };
    });
  return { end: "declaration", files: TERRAFORM, read };
}

function inOwnFolder(pattern: RegExp): (text: Text) => Found[] {
  return (text) => text.find(pattern, () => ({ within: folderOf(text.path), isMinor: true }));
}

/** The blocks that call a module of this repository, each `within` that module's folder. */
function callsIn(text: Text): Invocation[] {
  return text.find(/^module "?(?<name>[\w-]+)/gm).flatMap(({ name, line }) => {
    const source = /\bsource *= *"(\.[^"]*)"/.exec(text.between(line, text.blockEnd(line)))?.[1];
    const given = text.children(line, /^\s+([\w-]+) *=/).filter((one) => !OWN_ARGUMENT.test(one.name));
    return source ? { name, line, within: joinPath(folderOf(text.path), source), given } : [];
  });
}
