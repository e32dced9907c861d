// Offers a lead's patch as a suggestion, which one click commits. A forge takes one only on lines that its diff shows.

import { readPatch, shownRow } from "../render/read-patch.ts";
import type { Result, ResultLead } from "../report/result.ts";
import { plural } from "../text/wording.ts";
import type { Forge, PullRequest } from "./forge.ts";
import { headHasMoved } from "./pull-request.ts";
import { sentenceOf } from "./report/leads.ts";
import { locate, readPatches } from "./review/anchors.ts";
import { suggestionBlock } from "./review/suggestion.ts";
import { ownPosts } from "./trust.ts";

/** Starts the body of our review, and lists the leads whose patches it offers. */
const MARKER = /^<!-- diffhalo:suggestions ([\w ]+) -->/;
/** A suggestion cannot keep a CRLF, a byte-order mark or a missing last line end. */
const PLAIN_LINE = /^[^\r\ufeff]*\n$/;

/** Each is offered once. The comment shows the patches too, so a failure is ignored. */
export async function offerSuggestions(forge: Forge, pull: PullRequest, result: Result): Promise<void> {
  const isChanged = ({ path }: Replacement) => result.files.some((file) => file.path === path);
  const fixes = result.leads.flatMap((lead) => replacementOf(lead) ?? []).filter(isChanged);
  if (forge.suggestionLabel && fixes.length > 0) await post(forge, pull, fixes).catch(() => {});
}

async function post(forge: Forge, pull: PullRequest, fixes: Replacement[]): Promise<void> {
  const files = await readPatches(forge, pull);
  const possible = fixes.flatMap(({ lead, was, now, ...place }) => {
    const { anchor, code } = locate({ ...place, side: "head" }, files) ?? {};
    const block = anchor && code?.join("\n") === was && suggestionBlock(now, was, forge.suggestionLabel?.(anchor));
    return block ? { id: lead.id, comment: { anchor, body: `${sentenceOf(lead, pull)}\n\n${block}` } } : [];
  });
  const offered = possible.length > 0 ? await idsOffered(forge, pull) : [];
  const fresh = possible.filter(({ id }) => !offered.includes(id));
  // The diff that was read would be that of the newer head.
  if (fresh.length === 0 || (await headHasMoved(forge, pull))) return;
  await forge.writeReview(pull, {
    body: `<!-- diffhalo:suggestions ${fresh.map(({ id }) => id).join(" ")} -->\n**diffhalo:** ${plural(fresh.length, "suggestion")}.`,
    comments: fresh.map(({ comment }) => comment),
  });
}

async function idsOffered(forge: Forge, pull: PullRequest): Promise<string[]> {
  const reviews = await ownPosts(forge, await forge.listReviews(pull), (body) => MARKER.test(body));
  return reviews.flatMap(({ body }) => MARKER.exec(body)?.[1]?.split(" ") ?? []);
}

interface Replacement {
  lead: ResultLead;
  path: string;
  line: number;
  endLine: number;
  was: string;
  now: string;
}

/** Half a fix would be worse than none, so the patch must be one stretch of one file. */
function replacementOf(lead: ResultLead): Replacement | undefined {
  const [hunk, another] = readPatch(lead.patch);
  if (!hunk || another || !hunk.rows.every(({ text }) => PLAIN_LINE.test(text))) return undefined;
  const { path, first: start } = hunk;
  const all = hunk.rows.map(shownRow);
  const isEdit = (row: string) => !row.startsWith(" ");
  let [first, last] = [all.findIndex(isEdit), all.findLastIndex(isEdit)];
  // A suggestion replaces lines, so one that only adds takes in a neighbour.
  if (!all.some((row) => row.startsWith("-"))) {
    if (last < all.length - 1) last++;
    else first--;
  }
  if (first < 0) return undefined;
  const without = (mark: string) => all.slice(first, last + 1).flatMap((row) => (row[0] === mark ? [] : row.slice(1)));
  const [was, line] = [without("+"), start + first];
  return { lead, path, line, endLine: line + was.length - 1, was: was.join("\n"), now: `${without("-").join("\n")}\n` };
}
