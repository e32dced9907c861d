// Keeps the readers' marks, and counts them.
import { join } from "node:path";
import * as z from "zod";
import { groupBy } from "../../src/collections.ts";
import { table } from "../../src/evaluation/report.ts";
import { estimate, withError } from "../estimate.ts";
import { readAllRows, readRows, writeRows } from "../json-lines.ts";
import type { Statement } from "./statements.ts";

/** What diffhalo said of one change. */
export interface Said {
  repo: string;
  head: string;
  hasComment: boolean;
  statements: Statement[];
}

type Label = Omit<Statement, "text"> & Pick<Said, "repo" | "head"> & { mark: string; why?: string };

const MARKS = { lead: ["act", "fair", "idle"], sentence: ["true", "false", "empty"] };
/** A lead this near another is at the same place. */
const NEAR = 3;

const answerSchema = z.object({ key: z.string(), mark: z.string(), why: z.string().optional() });
const fileOf = (part: string) => join(import.meta.dirname, `${part}-labels.jsonl`);

export function readLabels(part: string): Map<string, Label> {
  return new Map(readRows<Label>(fileOf(part)).map((label) => [label.key, label]));
}

/** Takes in the answers that lie beside the sheets. A sealed label keeps no reason, so that nobody learns from it. */
export function acceptAnswers(part: string, dir: string, said: Said[]): void {
  const labels = readLabels(part);
  const rows = z.array(answerSchema).parse(readAllRows(dir, ".answers.jsonl"));
  const answers = new Map(rows.map((answer) => [answer.key, answer]));
  for (const { repo, head, statements } of said) {
    for (const { key, place, kind } of statements) {
      const { mark, why } = answers.get(key) ?? {};
      if (!mark || labels.has(key)) continue;
      if (!MARKS[place ? "lead" : "sentence"].includes(mark)) throw new Error(`${key} cannot be marked "${mark}"`);
      labels.set(key, {
        key,
        repo,
        head: head.slice(0, 10),
        place,
        kind,
        mark,
        why: part === "study" ? why : undefined,
      });
    }
  }
  writeRows(fileOf(part), [...labels.values()]);
}

export function totalsOf(part: string, said: Said[]): string {
  const labels = readLabels(part);
  const all = said.flatMap(({ repo, head, statements }) =>
    statements.map((one) => ({ ...one, repo, head, mark: labels.get(one.key)?.mark })),
  );
  const [leads, sentences] = [all.filter(({ place }) => place), all.filter(({ place }) => !place)];
  const counts = (rows: typeof all, marks: string[]) =>
    marks.map((mark) => `${rows.filter((row) => row.mark === mark).length}`);
  const share = (rows: typeof all, marks: string[]) =>
    withError(
      estimate(
        rows.filter(({ mark }) => mark),
        ({ mark = "" }) => Number(marks.includes(mark)),
      ),
      3,
    );
  const worthAction = [...labels.values()].filter(({ mark }) => mark === "act");
  const raised = worthAction.filter((label) =>
    leads.some((lead) => lead.head.startsWith(label.head) && isNear(lead, label)),
  );
  const totals = [
    `${said.length} changes, ${said.filter(({ hasComment }) => hasComment).length} with a comment`,
    `${leads.length} leads (${MARKS.lead.join("/")} ${counts(leads, MARKS.lead).join("/")}); act or fair: ${share(leads, ["act", "fair"])}`,
    `${sentences.length} sentences (${MARKS.sentence.join("/")} ${counts(sentences, MARKS.sentence).join("/")}); false: ${share(sentences, ["false"])}`,
    `${raised.length} of the ${worthAction.length} leads ever marked act are raised`,
    `${all.filter(({ mark }) => !mark).length} statements await a reader`,
  ].join("\n");
  if (part === "sealed") return totals;
  const byRule = Array.from(
    groupBy(leads, ({ rule = "" }) => rule),
    ([rule, own]) => [rule, ...counts(own, MARKS.lead)],
  );
  return `${totals}\n\n${table(["Rule", ...MARKS.lead], byRule)}`;
}

function isNear(...leads: { place?: string }[]): boolean {
  const [one, other] = leads.map(({ place = "" }) => /^(.*):(\d+)$/.exec(place) ?? []);
  return one?.[1] === other?.[1] && Math.abs(Number(one?.[2]) - Number(other?.[2])) <= NEAR;
}
