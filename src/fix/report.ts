// Words a plan: the patches that it takes, and why it refuses the others.

import type { CheckedChange } from "../leads/checked-change.ts";
import { idOf } from "../leads/lead-id.ts";
import { patchesOf } from "../render/patches.ts";
import { leadLine } from "../render/place-lines.ts";
import { Printer } from "../report/printer.ts";
import type { Plan } from "./plan.ts";

const NOT_SHOWN = "(Its patch is part of an earlier one, would show a secret, or is for a file that is not UTF-8.)\n";

/** A line for each lead, which `git apply` passes over, and if asked its patch. */
export function takenText({ taken }: Plan, { workspace, masker }: CheckedChange, withPatches: boolean): string {
  const printer = new Printer(masker);
  const patches = withPatches ? patchesOf(taken, workspace, masker) : undefined;
  return taken
    .map((lead) => `${idOf(lead)} ${leadLine(lead, printer)}\n${patches ? (patches.get(lead) ?? NOT_SHOWN) : ""}`)
    .join("");
}

export function refusals({ refused }: Plan): string[] {
  return refused.map(({ lead, reason }) => `Left out ${idOf(lead)}, for ${lead.file.path}:${lead.line}: ${reason}.`);
}
