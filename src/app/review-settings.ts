import { DiffhaloError } from "../errors.ts";
import { type ModelSettings, modelSettingsFrom } from "../review/settings.ts";

export interface ReviewPolicy {
  settings: ModelSettings;
  /** In lower case. Anyone may be able to install the app, so the key is spent on these alone. */
  owners: string[];
  always: boolean;
}

export function readReviewPolicy(env: Record<string, string | undefined>): ReviewPolicy | undefined {
  const owners = env.DIFFHALO_REVIEW_OWNERS?.toLowerCase().match(/[^\s,]+/g) ?? [];
  const when = env.DIFFHALO_REVIEW_ON || "push";
  const settings = env.DIFFHALO_MODEL ? modelSettingsFrom(env) : undefined;
  if (!settings) return undefined;
  if (owners.length === 0 || owners.some((owner) => !/^[\w-]+$/.test(owner))) {
    throw new DiffhaloError("bad-setting", "DIFFHALO_MODEL needs DIFFHALO_REVIEW_OWNERS, a list of account names");
  }
  if (when !== "push" && when !== "command") {
    throw new DiffhaloError("bad-setting", "DIFFHALO_REVIEW_ON must be push or command");
  }
  return { settings, owners, always: when === "push" };
}

/** What a job for this owner's repository may know of the model. */
export function reviewFor(policy: ReviewPolicy | undefined, owner: string): Omit<ReviewPolicy, "owners"> | undefined {
  if (!policy?.owners.includes(owner.toLowerCase())) return undefined;
  return { settings: policy.settings, always: policy.always };
}
