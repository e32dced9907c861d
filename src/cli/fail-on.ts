import { DiffhaloError } from "../errors.ts";
import type { Context } from "../render/formats.ts";

/** Called last, once everything is delivered. */
export function failOnFindings({ failures }: Context): void {
  if (failures.length > 0)
    throw new DiffhaloError("failing-findings", `the change has findings: ${failures.join(", ")}`);
}
