import type { Command, Option } from "commander";
import { ensure, groupBy } from "../src/collections.ts";
import type { Field } from "../src/config/fields.ts";

export function optionReference(fields: Field[]): string {
  return table(
    ["Option", "Value", "Default", "Meaning"],
    fields.flatMap((field) => optionRows(field, "")),
  );
}

function optionRows(field: Field, parent: string): string[][] {
  const name = parent + field.name;
  const isSet = field.kind !== "group" && field.default !== undefined;
  const usual = isSet ? code(typeof field.default === "string" ? field.default : JSON.stringify(field.default)) : "";
  const members = field.members.flatMap((member) => optionRows(member, `${name}.`));
  return [[code(name), field.accepts, usual, field.description], ...members];
}

/** A section for each command. A flag that several share is explained where it first appears. */
export function commandReference(program: Command): string {
  const explainedBy = new Map<string, string>();
  const sections = program.commands.flatMap((command) => {
    const ownerOf = (option: Option) => ensure(explainedBy, flagRow(option).join(), () => command.name());
    const byOwner = groupBy(command.options, ownerOf);
    const rows = [
      ...command.registeredArguments.map((operand) => [code(operand.name()), operand.description]),
      ...(byOwner.get(command.name()) ?? []).map(flagRow),
    ];
    const borrowed = [...byOwner]
      .filter(([owner]) => owner !== command.name())
      .map(([owner, options]) => `As for ${code(owner)}: ${options.map(({ long = "" }) => code(long)).join(", ")}.`);
    return [
      `### ${code(`${program.name()} ${command.name()} ${command.usage()}`)}`,
      command.description(),
      ...(rows.length > 0 ? [table(["Argument", "Meaning"], rows)] : []),
      ...borrowed,
    ];
  });
  return sections.join("\n\n");
}

function flagRow({ flags, description, argChoices, defaultValue }: Option): string[] {
  const choices = argChoices ? `One of ${argChoices.map(code).join(", ")}. ` : "";
  return [code(flags), `${choices}${description}${defaultValue ? ` Default: ${code(defaultValue)}.` : ""}`];
}

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

function code(text: string): string {
  return `\`${text}\``;
}
