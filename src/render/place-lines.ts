// The leads and findings as compilers print errors, which editors can jump to.

import type { Lead } from "../checks/lead.ts";
import type { Printer } from "../report/printer.ts";
import type { Result, ResultFinding } from "../report/result.ts";
import { logLine } from "../visible.ts";
import { messageOf, placesToCheck } from "./leads.ts";

export function placeLines(result: Pick<Result, "leads" | "findings">): string {
  return placesToCheck(result)
    .map((place) => `${placeLine(place)}\n`)
    .join("");
}

export function placeLine({ kind, path, line, cell, message }: ResultFinding): string {
  return logLine(`${path}:${line}: ${cell ? `in cell ${cell}: ` : ""}${message} [${kind}]`);
}

/** The same for a lead that need not be among the five that a result has. */
export function leadLine(lead: Lead, printer: Printer): string {
  const { kind, file, line } = lead;
  return placeLine({ kind, ...printer.place(file, line), message: messageOf(lead, printer) });
}
