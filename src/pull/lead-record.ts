// What our comment remembers from push to push: the leads that it shows, and those resolved or dismissed.

import { createHash } from "node:crypto";
import * as z from "zod";
import { firstOfEachKey, unique } from "../collections.ts";
import { placeIn } from "../leads/lead-id.ts";
import type { Result } from "../report/result.ts";
import { clip } from "../text/wording.ts";

const VERSION = 2;
const MOST = { resolved: 10, dismissed: 200, pathLength: 200 };
/** Base64 holds nothing that could end an HTML comment. It is the body's second line, where no repository text stands. */
const RECORD = /^.*\r?\n<!-- diffhalo:leads ([\w-]+) -->/;
const SHOWN_HEAD = /^\*\*diffhalo: .*\/commit\/(\w+)\)/m;

/** A digest of what the line says, and how many lines of its file say that. Earlier releases stored none. */
const wording = z.tuple([z.string(), z.int()]).optional();
const places = z.array(z.object({ id: z.string(), path: z.string(), line: z.int(), wording }));
const recordSchema = z.object({
  /** The ids of version 1 are only places. */
  version: z.int().default(1),
  shown: places,
  resolved: places,
  dismissed: z.array(z.string()),
});
export type LeadRecord = z.infer<typeof recordSchema>;

const NO_RECORD: LeadRecord = { version: VERSION, shown: [], resolved: [], dismissed: [] };

/** A comment of an earlier release has none, and one that somebody edited may have lost it. */
export function recordIn(body = ""): LeadRecord {
  try {
    return recordSchema.parse(JSON.parse(Buffer.from(RECORD.exec(body)?.[1] ?? "", "base64url").toString()));
  } catch {
    return NO_RECORD;
  }
}

export function recordLine(record: LeadRecord): string {
  return `<!-- diffhalo:leads ${Buffer.from(JSON.stringify(record)).toString("base64url")} -->\n\n`;
}

/**
 * A lead is resolved when nothing is raised at its place any more, and its line has been rewritten or removed. Any other
 * that is no longer raised just goes. `linesOf` reads a file of head.
 */
export function nextRecord(
  earlier: LeadRecord,
  result: Result,
  dismissing: string[],
  linesOf: (path: string) => readonly string[],
): LeadRecord {
  const dismissed = unique([...earlier.dismissed, ...dismissing]).slice(-MOST.dismissed);
  const countOf = (digest: string, path: string) => linesOf(path).filter((text) => digestOf(text) === digest).length;
  const shown = result.leads.map(({ id, path, line, cell }): LeadRecord["shown"][number] => {
    const text = cell ? undefined : linesOf(path)[line - 1];
    const digest = text && digestOf(text);
    return {
      id,
      path: clip(path, MOST.pathLength),
      line,
      wording: digest ? [digest, countOf(digest, path)] : undefined,
    };
  });
  // A file that cannot be read may only have moved.
  const isChanged = ({ path, wording }: LeadRecord["shown"][number]) =>
    wording !== undefined && linesOf(path).length > 0 && countOf(wording[0], path) < wording[1];
  const standing = new Set([...idsIn(result), ...result.dismissed].map(placeIn));
  const gone = [...earlier.shown, ...earlier.resolved].filter(
    (lead) => !standing.has(placeIn(lead.id)) && !dismissed.includes(lead.id) && isChanged(lead),
  );
  const resolved = firstOfEachKey(gone, ({ id }) => placeIn(id)).slice(0, MOST.resolved);
  return { version: VERSION, shown, resolved, dismissed };
}

function digestOf(line: string): string {
  return createHash("sha256").update(line.replace(/\s+/g, "")).digest("base64url").slice(0, 5);
}

/**
 * Version 1 stored where a lead was dismissed, and not which. The leads of the head that its comment showed tell which.
 * If that head is gone, the places alone still hide every lead but a break.
 */
export async function wholeIds(
  body: string | undefined,
  places: string[],
  resultAt: (head: string) => Promise<Result>,
): Promise<string[]> {
  const head = SHOWN_HEAD.exec(body ?? "")?.[1];
  if (recordIn(body).version > 1 || places.length === 0 || !head) return [];
  const ids = await resultAt(head).then(idsIn, () => []);
  return ids.filter((id) => places.includes(placeIn(id)));
}

function idsIn({ leads, moreLeads }: Result): string[] {
  return [...leads.map(({ id }) => id), ...moreLeads];
}

/** The ids of the leads that these words name, by number, id, path or `path:line`. No words name all. */
export function leadsNamed({ shown }: LeadRecord, words: string[]): { ids: string[]; unknown: string[] } {
  const named = (word: string) =>
    shown.filter(({ id, path, line }, at) =>
      [`${at + 1}`, `#${at + 1}`, id, path, `${path}:${line}`, "all"].includes(word),
    );
  return {
    ids: (words.length > 0 ? words.flatMap(named) : shown).map(({ id }) => id),
    unknown: words.filter((word) => named(word).length === 0),
  };
}
