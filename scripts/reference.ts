import type { Command } from "commander";
import { unique } from "../src/collections.ts";
import type { Field } from "../src/config/fields.ts";

/** A table of the options, then a list of each group's members. */
export function optionReference(fields: Field[]): string {
  const rows = fields.map((field) => [code(field.name), field.accepts, defaultOf(field), field.description]);
  const groups = fields.filter(({ kind }) => kind === "group");
  return [table(["Option", "Value", "Default", "Meaning"], rows), ...groups.map(memberList)].join("\n\n");
}

function defaultOf({ kind, default: usual }: Field): string {
  if (kind === "group" || usual === undefined) return "";
  return code(typeof usual === "string" ? usual : JSON.stringify(usual));
}

function memberList({ name, members }: Field): string {
  const accepted = unique(members.map(({ accepts }) => accepts)).join(" or ");
  const items = members.map((member) => `- ${code(member.name)} (${member.default}): ${member.description}`);
  return `Each of the ${code(name)} is ${accepted}. With their defaults:\n\n${items.join("\n")}`;
}

/** A row for each command. Its flags are left to `--help`. */
export function commandReference(program: Command): string {
  const rows = program.commands.map((command) => {
    const usage = `${command.name()} ${command.usage().replace("[options]", "").trim()}`.trim();
    return [code(usage), command.description()];
  });
  return table(["Command", "Purpose"], rows);
}

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

function code(text: string): string {
  return `\`${text}\``;
}
