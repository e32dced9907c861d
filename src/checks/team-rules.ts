// The check for a team's own rules, in comments and in the config. Rules are read as text, so no change is too wide for it.

import type { Options } from "../config/options.ts";
import { NEWLY_IGNORED } from "../workspace/config-edits.ts";
import type { OpenChange } from "../workspace/open.ts";
import { type Place, SourceFile } from "../workspace/source-file.ts";
import type { Trees } from "../workspace/trees.ts";
import { type Unchecked, unread } from "./findings/inspection/unchecked.ts";
import type { Lead } from "./lead.ts";
import type { Breach } from "./team-rules/breach.ts";
import { CommentRules, changesWithComments } from "./team-rules/comments.ts";
import { breachesOfConfig, firstChangeIn } from "./team-rules/config.ts";

const KIND = "team-rule";

/** If so, even a change of prose needs the rest of the tree. */
export function mayMeetRule(trees: Trees, { rules }: Options): boolean {
  return changesWithComments(trees).length > 0 || rules.some((rule) => firstChangeIn(rule.if, trees.changes));
}

export function teamRules({ workspace, options, paths }: OpenChange): { leads: Lead[]; unchecked: Unchecked[] } {
  const { changes, after, meter } = workspace;
  let comments: CommentRules | undefined;
  const breaches = [
    ...changesWithComments(workspace).flatMap((change) => {
      comments ??= new CommentRules(workspace, paths);
      return comments.breachesIn(change);
    }),
    ...breachesOfConfig(options.rules, changes, paths),
  ];
  const placeAt = ({ path, line }: Breach["cause"]): Place => {
    const file = workspace.openRegardless(path) ?? workspace.openRegardless(path, "base");
    return {
      file: file ?? new SourceFile(path, "head", []),
      line: Math.max(1, Math.min(line, file?.lines.length ?? 1)),
    };
  };
  const leadOf = ({ cause, place = cause, ...claim }: Breach): Lead => ({
    ...placeAt(place),
    ...claim,
    kind: KIND,
    rule: KIND,
    cause: placeAt(cause),
  });
  const hidden = changes.filter(
    ({ path }) => options["fail-on"].includes(KIND) && after.unread.get(path) === NEWLY_IGNORED,
  );
  return {
    leads: meter.spend("placesOfFindings", () => breaches.map(leadOf)),
    unchecked: hidden.map(({ path }) => unread(path, NEWLY_IGNORED, [KIND])),
  };
}
