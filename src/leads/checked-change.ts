// The first half of a diff's analysis: what changed, and its leads. It needs nothing of the halo.

import { type Change, changeOfDiff, type Question } from "../change/change.ts";
import { readEdits } from "../change/edit-set.ts";
import { CHECKS } from "../checks/checks.ts";
import { inspect } from "../checks/findings/inspect.ts";
import type { Unchecked } from "../checks/findings/inspection/unchecked.ts";
import { teamRules } from "../checks/team-rules.ts";
import type { OpenChange } from "../workspace/open.ts";
import { chooseLeads, type Leads } from "./leads.ts";

export interface CheckedChange extends OpenChange {
  change: Change;
  leads: Leads;
  unchecked: Unchecked[];
}

export function checkChange(opened: OpenChange, question: Question = {}): CheckedChange {
  const { workspace, options } = opened;
  const edits = readEdits(workspace);
  const strict = [inspect(workspace, edits), teamRules(opened)];
  const unchecked = strict.flatMap((one) => one.unchecked);
  const change = changeOfDiff(opened, edits, question);
  const raised = [...strict.flatMap((one) => one.leads), ...CHECKS.flatMap((check) => check(change, workspace))];
  const leads = chooseLeads(raised, change, workspace, { ids: question.dismissed ?? [], failOn: options["fail-on"] });
  return { ...opened, change, leads, unchecked };
}
