import type { Result, ResultFinding } from "../report/result.ts";
import { plural } from "../text/wording.ts";
import { codeSpan } from "./markup.ts";

export function findingLine({ kind, path, line, message }: ResultFinding): string {
  return `- ${kind} at ${codeSpan(`${path}:${line}`)}: ${codeSpan(message)}`;
}

/** The first `named` findings, a count of the rest, and what was not searched. */
export function findingLines({ findings, unchecked }: Pick<Result, "findings" | "unchecked">, named: number): string[] {
  const rest = findings.length - named;
  return [
    ...findings.slice(0, named).map(findingLine),
    ...(rest > 0 ? [`- ${plural(rest, named > 0 ? "more finding" : "finding")}`] : []),
    ...(unchecked.length > 0 ? [`- unchecked: some users of ${plural(unchecked.length, "name")}`] : []),
  ];
}
