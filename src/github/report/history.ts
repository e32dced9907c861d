import type { ResultCommit } from "../../report/result.ts";
import { inertSpan } from "./inert-text.ts";
import type { Commits } from "./permalink.ts";

/** References stay code: a live one would leave a backlink on every old issue. */
export function renderCommit({ id, date, subject, fixes }: ResultCommit, { repositoryUrl }: Commits): string {
  const fixed = fixes.length > 0 ? `, fixes ${inertSpan(fixes.join(" "))}` : "";
  return `[${inertSpan(id.slice(0, 7))}](${repositoryUrl}/commit/${id}) ${date} ${inertSpan(subject)}${fixed}`;
}
