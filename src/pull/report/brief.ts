// The short report that a comment holds unless more is asked for: the leads, a summary, and the way to the rest.

import { furtherFindings } from "../../render/leads.ts";
import type { Result } from "../../report/result.ts";
import { plural } from "../../text/wording.ts";
import { forOthersNote } from "./for-others.ts";
import { dismissalHint, fateNote, renderLeads, type Shown } from "./leads.ts";
import { uncheckedNote } from "./not-checked.ts";
import type { Commits } from "./permalink.ts";
import { type Extras, titleOf, warningsNote } from "./report.ts";

interface Form {
  shown: Shown;
  /** How many of each kind "For others" gives. */
  names: number;
}

/** In characters. With its hidden record, a comment on one or two leads stays under 3,000. */
const ROOM = { forTwoLeads: 2400, forEachOther: 1000 };
/** The first that fits is taken. */
const FORMS: Form[] = [
  { shown: "both-ends", names: 3 },
  { shown: "both-ends", names: 1 },
  { shown: "place", names: 1 },
  { shown: "place", names: 0 },
];
const BAREST: Form = { shown: "sentence", names: 0 };
/** A form is measured with this for an address, so that it is the same wherever its links lead. */
const STAND_IN_URL = "x".repeat(70);

export function renderBrief(result: Result, commits: Commits, extras: Extras = {}): string {
  const { moreUrl, resolved = [], hasCommands = true } = extras;
  const further = furtherFindings(result).length;
  const write = ({ shown, names }: Form, at: Commits, url?: string) => {
    const parts = [
      titleOf(result, at),
      ...renderLeads(result.leads, at, shown),
      further > 0 && `The full report lists ${plural(further, "more finding")}.`,
      fateNote(result, resolved),
      names > 0 && forOthersNote(result.forOthers, names),
      uncheckedNote(result),
      warningsNote(result),
      footerOf(result, hasCommands, url),
    ];
    return `${parts.filter(Boolean).join("\n\n")}\n`;
  };
  const room = ROOM.forTwoLeads + ROOM.forEachOther * Math.max(0, result.leads.length - 2);
  const standIn = { ...commits, repositoryUrl: STAND_IN_URL };
  const form = FORMS.find((one) => write(one, standIn, STAND_IN_URL).length <= room);
  return write(form ?? BAREST, commits, moreUrl);
}

function footerOf(result: Result, hasCommands: boolean, url?: string): string {
  const halo = result.fragments.filter(({ role }) => role !== "changed").length;
  const report = `${url ? `[Full report](${url})` : "Full report"}${halo > 0 ? `, with ${plural(halo, "fragment")} of context` : ""}`;
  const way = hasCommands ? ": `/context` posts it here" : url ? "" : ": `diffhalo pr` prints it";
  return `<sub>${[`${report}${way}.`, dismissalHint(result, hasCommands)].filter(Boolean).join(" ")}</sub>`;
}
