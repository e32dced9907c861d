// Counts a review's requests and tokens. What the server did not count, as for an answer that was cut off, is estimated.

import { countTokens } from "../text/tokens.ts";
import type { Reply } from "./protocol.ts";

export interface Usage {
  /** Retries included. */
  requests: number;
  inputTokens: number;
  outputTokens: number;
  /** Some of the tokens are by our own count. */
  estimated?: true;
}

/** One request's body, and as much of the response as has come. */
export interface Exchange {
  sent: string;
  received: string;
}

/** The model's own words in a response of any protocol, which may end anywhere. */
const WRITTEN =
  /(?<="(?:content|text|delta|thinking|reasoning(?:_content)?|arguments|partial_json|failed_generation)": ?")(?:[^"\\]|\\.)*/g;

export class Meter {
  readonly usage: Usage = { requests: 0, inputTokens: 0, outputTokens: 0 };
  private unsettled?: Exchange;

  /** Requests go one at a time, so one that is still unsettled has failed. */
  start(sent: string): Exchange {
    this.settle();
    this.usage.requests++;
    this.unsettled = { sent, received: "" };
    return this.unsettled;
  }

  /** The last request never reached a model. */
  waive(): void {
    this.unsettled = undefined;
  }

  /** Adds the last request's tokens, once. Without a reply, it failed partway. */
  settle(reply?: Reply): void {
    if (!this.unsettled) return;
    const { sent, received } = this.unsettled;
    this.unsettled = undefined;
    const written = reply ? wordsOf(reply) : (received.match(WRITTEN) ?? []).join("");
    this.usage.inputTokens += reply?.inputTokens || this.estimate(sent);
    this.usage.outputTokens += reply?.outputTokens || this.estimate(written);
  }

  private estimate(text: string): number {
    this.usage.estimated = true;
    return countTokens(text);
  }
}

/** `said` has the reasoning and the calls, but not always the text. */
function wordsOf({ said, text }: Reply): string {
  const whole = JSON.stringify(said ?? "");
  return whole.length > text.length ? whole : text;
}

export function tokensOf({ inputTokens, outputTokens }: Usage): number {
  return inputTokens + outputTokens;
}
