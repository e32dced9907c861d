// The leads and findings as SARIF 2.1.0, for code scanning.

import manifest from "../../package.json" with { type: "json" };
import type { LeadKind } from "../checks/lead.ts";
import { isFindingKind } from "../config/options.ts";
import type { Result, ResultFinding, ResultLead } from "../report/result.ts";
import { visibleJson } from "../visible.ts";
import { placesToCheck } from "./leads.ts";
import { artifactChangesOf } from "./sarif-fixes.ts";

const RULES: Record<LeadKind, string> = {
  "dangling-reference": "Code uses a name or a file that the change removes, or that does not exist.",
  "stale-caller": "A new call, or a call of a changed function, does not fit that function.",
  "missing-implementation": "The change leaves a type without a method of what it implements.",
  "stale-mention": "Docs or config name something that the change removes.",
  "usual-companion": "A file that usually changes with a changed one lags behind it.",
  "team-rule":
    "A file or block did not change with another, as a LINT.ThenChange comment or a rule of the config asks.",
  "possible-break": "Code may be broken by the change, unless something that cannot be checked supplies what it lacks.",
  "dangling-name": "Code still names a route, template, column, key or package that the change removes.",
  "unknown-name": "The change names a route, template, translation key, input or package that nothing declares.",
  "missing-migration": "A model's field changes, and no migration does.",
  "unchanged-twin": "Code still reads as an edited place did before the change.",
  leftover: "A name, string or key that the change drops is still written elsewhere.",
  "affected-caller": "An untouched caller may rely on what the change alters.",
  "missing-guard": "A new handler lacks the guard or the registration that its peers have.",
  "missing-sibling": "A list names the siblings of something new, and lacks it.",
};

/** `failures` are the kinds that fail the run. */
export function renderSarif(result: Pick<Result, "leads" | "findings">, failures: string[]): string {
  const rules = Object.entries(RULES).map(([id, text]) => ({
    id,
    shortDescription: { text },
    fullDescription: { text },
    help: { text: `${text} Change it, or dismiss it with \`diffhalo-dismiss ${id}\` in a comment on the line above.` },
  }));
  const results = placesToCheck(result).map((lead) => ({
    ruleId: lead.kind,
    level: failures.includes(lead.kind) ? "error" : isFindingKind(lead.kind) ? "warning" : "note",
    ...alertOf(lead),
    fixes: lead.patch && [
      { description: { text: "Apply the patch" }, artifactChanges: artifactChangesOf(lead.patch, artifactAt) },
    ],
    partialFingerprints: lead.id && { "diffhaloLead/v2": lead.id },
    properties: { confidence: lead.confidence },
  }));
  const driver = { name: "diffhalo", semanticVersion: manifest.version, rules };
  const log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results }],
  };
  return visibleJson(log);
}

/** A pull request shows only alerts on lines that it adds. So an alert stands there, and links to the place to check. */
function alertOf(lead: ResultFinding) {
  const { anchor = lead, path, line, message } = lead;
  // In a message, square brackets make a link and braces a placeholder.
  const escaped = (text: string) => text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
  return {
    message: { text: `[${escaped(`${path}:${line}`)}](1): ${escaped(message)}` },
    locations: [locationOf(anchor)],
    relatedLocations: [{ id: 1, ...locationOf(lead), message: { text: "The place to check" } }],
  };
}

function locationOf({ path, line, cell }: ResultLead["cause"]) {
  // A notebook's lines count within a cell, which a region cannot name.
  return { physicalLocation: { artifactLocation: artifactAt(path), region: { startLine: cell ? 1 : line } } };
}

function artifactAt(path: string) {
  return { uri: path.toWellFormed().split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}
