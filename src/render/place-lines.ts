// The leads and findings as compilers print errors, which editors can jump to.

import type { Result } from "../report/result.ts";
import { logLine } from "../visible.ts";
import { placesToCheck } from "./leads.ts";

export function placeLines(result: Pick<Result, "leads" | "findings">): string {
  const lines = placesToCheck(result).map(({ kind, path, line, cell, message }) =>
    logLine(`${path}:${line}: ${cell ? `in cell ${cell}: ` : ""}${message} [${kind}]`),
  );
  return lines.map((line) => `${line}\n`).join("");
}
