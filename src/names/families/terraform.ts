// The variables and outputs of a Terraform module. Each belongs to the folder that declares it.

import { folderOf, joinPath } from "../../languages/paths.ts";
import type { Family, Reader } from "../family.ts";
import type { Found } from "../found.ts";
import type { Text } from "../text.ts";

const TERRAFORM = /\.(tf|tofu)$/;
const MODULES = { files: TERRAFORM, needs: ["module"] };
const OWN_ARGUMENT = /^(source|version|count|for_each|providers|depends_on)$/;

export const moduleVariables: Family = {
  noun: "module variable",
  verb: "names",
  chance: { declaration: 0.4, use: 0.4 },
  readers: [
    blocks("variable"),
    { end: "use", ...MODULES, read: (text) => callsIn(text).flatMap((call) => argumentsOf(call, text)) },
    { end: "use", files: TERRAFORM, read: inOwnFolder(/\bvar\.(?<name>[\w-]+)/g) },
    { end: "use", files: /\.tfvars$/, read: inOwnFolder(/^(?<name>[\w-]+) *=/gm) },
  ],
  keyOf: ({ within, name }) => `${within} ${name}`,
  isMissing: ({ within, path }, names) =>
    TERRAFORM.test(path) && names.declarations(moduleVariables).some((other) => other.within === within),
  respell: (_use, _gone, now) => now.name,
  misfits(now, earlier, names) {
    if (now.detail !== "required" || earlier?.detail === "required") return [];
    return names.filesOf(MODULES).flatMap((path) =>
      callsIn(names.text(path)).flatMap((call) => {
        const given = argumentsOf(call, names.text(path)).map((one) => ({ ...now, ...one, path, end: "use" as const }));
        // One that still sets a renamed variable has its lead already.
        const isExplained = given.some((use) => use.name === now.name || names.declarationsOf(use).length === 0);
        const message = `calls the module ${now.within} without \`${now.name}\`, which has no default`;
        return call.within === now.within && !isExplained ? { site: { ...now, ...call, path }, message } : [];
      }),
    );
  },
};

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
  keyOf: ({ name }) => name,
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
      const detail = /\bdefault *=/.test(text.between(line, lastLine)) ? undefined : "required";
      return { within: folderOf(text.path), lastLine, detail };
    });
  return { end: "declaration", files: TERRAFORM, read };
}

function inOwnFolder(pattern: RegExp): (text: Text) => Found[] {
  return (text) => text.find(pattern, () => ({ within: folderOf(text.path), isMinor: true }));
}

/** The blocks that call a module of this repository, each `within` that module's folder. */
function callsIn(text: Text): Found[] {
  return text.find(/^module "?(?<name>[\w-]+)/gm, (_, line) => {
    const source = /\bsource *= *"(\.[^"]*)"/.exec(text.between(line, text.blockEnd(line)))?.[1];
    return source ? { within: joinPath(folderOf(text.path), source) } : [];
  });
}

function argumentsOf({ line, within }: Found, text: Text): Found[] {
  const last = text.blockEnd(line);
  return text.find(/^[ \t]+(?<name>[\w-]+) *=/gm, ({ name = "" }, at) =>
    line < at && at <= last && text.parents(at)[0] === line && !OWN_ARGUMENT.test(name) ? { within } : [],
  );
}
