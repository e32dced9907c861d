// The leads and findings as a Code Quality report, which GitLab lists on a merge request.

import { createHash } from "node:crypto";
import { isFindingKind } from "../config/options.ts";
import type { Result } from "../report/result.ts";
import { visibleJson } from "../visible.ts";
import { placesToCheck } from "./leads.ts";

/** `failures` are the kinds that fail the run. */
export function renderCodeQuality(result: Pick<Result, "leads" | "findings">, failures: string[]): string {
  const issues = placesToCheck(result).map(({ kind, path, line, cell, message }) => ({
    description: `${cell ? `In cell ${cell}: ` : ""}${message}`,
    check_name: kind,
    // GitLab shows only one of those with the same fingerprint.
    fingerprint: createHash("sha256")
      .update(JSON.stringify([kind, path, line, cell, message]))
      .digest("hex"),
    severity: failures.includes(kind) ? "blocker" : isFindingKind(kind) ? "major" : "minor",
    // A notebook's lines count within a cell, which a location cannot name.
    location: { path, lines: { begin: cell ? 1 : line } },
  }));
  return visibleJson(issues);
}
