// Takes a comment apart into what a reader judges: its leads, and every sentence that it shows unfolded.
import { createHash } from "node:crypto";
import type { ResultLead } from "../../src/index.ts";

export interface Statement {
  /** The same in a later run that says the same of the same change, which then keeps its label. */
  key: string;
  text: string;
  /** For a lead, as `path:line`. */
  place?: string;
  kind?: string;
  rule?: string;
}

const keyOf = (...parts: string[]) => createHash("sha1").update(parts.join("\n")).digest("hex").slice(0, 10);

export function leadStatement(head: string, { kind, path, line, message }: ResultLead, rule?: string): Statement {
  const place = `${path}:${line}`;
  return { key: `L${keyOf(head, place, kind)}`, text: `${place} ${message}`, place, kind, rule };
}

/** A line of the summary is one sentence. Asides hold the confidences, and folded parts only list places and code. */
export function sentencesIn(head: string, comment: string): Statement[] {
  const prose = comment
    .replace(/^(`{3,}).*\n[\s\S]*?^\1$/gm, "")
    .replace(/^<details>[\s\S]*?^<\/details>$|^<!--.*-->$|<sub>.*?<\/sub>/gm, "")
    // The title, and the summary's heading.
    .replace(/^\*\*(diffhalo:.*|For others\*\*)$/gm, "")
    .replace(/\[(`+.*?`+|[^\]]*)\]\(\S+\)/g, "$1")
    .replace(/^((\*\*)?\d+\.(\*\*)?|-) /gm, "");
  const sentences = prose.split("\n").map((line) => line.trim());
  return sentences.filter(Boolean).map((text) => ({ key: `S${keyOf(head, text)}`, text }));
}
