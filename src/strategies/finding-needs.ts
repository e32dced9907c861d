import type { Finding } from "../leads/check.ts";
import { kindOfFile } from "../rank/file-features.ts";
import type { Printer } from "../report/printer.ts";
import type { ResultFinding } from "../report/result.ts";
import type { Role, WeightedOffer } from "../select/needs.ts";
import { extractsOfDefinition, extractsOfUse, holderOf } from "../select/views.ts";
import { clip } from "../text/wording.ts";

/** Above any other need, so that a finding's evidence is the last of the halo to go. */
const WEIGHT = 2;
const MAX_WITH_EVIDENCE = 40;
const MAX_MESSAGE_LENGTH = 400;

export function evidenceOffers(findings: Finding[]): WeightedOffer[] {
  const placed = findings.filter(({ kind }) => kind !== "usual-companion").slice(0, MAX_WITH_EVIDENCE);
  return placed.flatMap(({ kind, file, line, evidence }, index): WeightedOffer[] => {
    const weight = WEIGHT / (1 + index / 5);
    const reason = `finding: ${kind}`;
    const text = kindOfFile(file.path) === "doc" ? "doc" : "config";
    const role: Role = file.language ? (file.isTestAt(line) ? "test" : "caller") : text;
    const place = {
      weight,
      offer: { file, symbol: holderOf(file.symbolAt(line)), role, reason, extracts: extractsOfUse(file, line) },
    };
    if (!evidence) return [place];
    const extracts = extractsOfDefinition(evidence).slice(0, 1);
    return [
      place,
      { weight, offer: { file: evidence.file, symbol: holderOf(evidence), role: "definition", reason, extracts } },
    ];
  });
}

export function reportFinding({ kind, file, line, message }: Finding, printer: Printer): ResultFinding {
  return {
    kind,
    path: file.path,
    line,
    ...printer.cellPlace(file, line),
    message: clip(printer.safeText(message), MAX_MESSAGE_LENGTH),
  };
}
