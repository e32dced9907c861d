// What the checks say of a change, as data. It is the part of a context that needs no halo and no budget.

import type { CheckedChange } from "../leads/checked-change.ts";
import { Printer } from "../report/printer.ts";
import type { Result } from "../report/result.ts";
import { reportUnchecked, type Verdict, verdictOf } from "../report/verdict.ts";
import { reportFindings, reportLeads } from "./leads.ts";

export interface CheckReport extends Verdict {
  result: Pick<Result, "leads" | "moreLeads" | "dismissed" | "findings" | "unchecked" | "warnings">;
}

export function checkReportOf(checked: CheckedChange): CheckReport {
  const { options, change, leads, masker, warnings } = checked;
  const printer = new Printer(masker);
  const unchecked = reportUnchecked(checked.unchecked, options["fail-on"], masker);
  const findings = reportFindings(leads, change, printer);
  const result = { ...reportLeads(checked, printer), findings, unchecked, warnings };
  return { result, ...verdictOf(checked, options["fail-on"]) };
}
