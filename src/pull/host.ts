// The interface between the pull request flow and its host, which is the Action, the app or the CLI.

import type { Options, OptionsInput } from "../config/options.ts";
import type { FailingTest } from "../files/test-report.ts";
import type { Context } from "../render/formats.ts";
import type { Review } from "../review/review.ts";
import type { ModelSettings } from "../review/settings.ts";
import type { PullRequest } from "./forge.ts";

export interface PullContext {
  pull: PullRequest;
  context: Context;
  /** With `Host.split`. */
  packs?: Context[];
  /** What the model answered, if it was asked. That is after `Host.publish`, so only the outcome has it. */
  review?: Review;
}

/** What the Action, the app or the CLI supplies for one run. */
export interface Host {
  /** The token that git fetches with. The forge has its own. */
  token?: string;
  /** Where the bare repository goes. The caller keeps or removes it. */
  gitDir: string;
  cacheDir?: string;
  /** These win over the base branch's config. */
  options?: OptionsInput;
  /** False leaves the base branch's config unread. */
  useRepositoryConfig?: boolean;
  /** Is told the options once the config has been read, so that it knows them even if the run fails. */
  onOptions?(options: Options): void;
  failingTests?: FailingTest[];
  signal?: AbortSignal;
  /** False writes no context comment. A command that needs a reply still gets it. */
  comment?: boolean;
  /** False only brings a context comment that exists up to date. */
  opensComment?: boolean;
  /** The commit on which this run's verdict will stand, if the host cannot choose. With `fail-on`, it is the one checked. */
  verdictHead?: string;
  /** Also splits the change into at most this many packs. A review is given the same ones. */
  split?: number;
  /** Unset: no model is asked. */
  review?: {
    settings: ModelSettings;
    /** False reviews only on `/context review`. Unset: true. */
    always?: boolean;
    /** True also reviews what comes from a fork, or from someone who may not write. Unset: that waits for `/context review`. */
    forks?: boolean;
    /** Whether the review is posted. Unset: as `comment`. One that a command asked for always does. */
    post?: boolean;
    /** Stops the model alone, leaving time to say that it failed. */
    signal?: AbortSignal;
  };
  /** Delivers the whole result, and says where a reader finds it. */
  publish?(analysis: PullContext): Promise<string | undefined>;
  /** Where that will be, if it is known beforehand. The comment then need not wait for `publish`. */
  reportUrl?: string;
}
