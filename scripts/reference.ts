import type { Command, Option } from "commander";
import type { Field } from "../src/config-fields.ts";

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

/** A section for each command. Flags that all of them share are listed once, at the end. */
export function commandReference(program: Command): string {
  const isShared = (option: Option) =>
    program.commands.every(({ options }) => options.some((other) => flagRow(other).join() === flagRow(option).join()));
  const sections = program.commands.map((command) => {
    const operands = command.registeredArguments.map((operand) => [code(operand.name()), operand.description]);
    const flags = command.options.filter((option) => !isShared(option)).map(flagRow);
    const usage = `${program.name()} ${command.name()} ${command.usage()}`;
    return [`### ${code(usage)}`, command.description(), table(["Argument", "Meaning"], [...operands, ...flags])];
  });
  const shared = program.commands[0]?.options.filter(isShared).map(flagRow) ?? [];
  return [...sections.flat(), "### Flags of every command", table(["Flag", "Meaning"], shared)].join("\n\n");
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
