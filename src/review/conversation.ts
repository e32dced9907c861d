// Puts a prompt to the model and runs the tools that it calls, until it answers or a cap on turns, tokens or time
// makes it.

import { countTokens } from "../text/tokens.ts";
import { plural } from "../text/wording.ts";
import type { Tool } from "../tools/tool.ts";
import { type Answer, parseAnswer } from "./answer.ts";
import type { Excerpt } from "./citations.ts";
import { untilAborted } from "./deadline.ts";
import { type Meter, tokensOf } from "./meter.ts";
import type { Prompt } from "./prompt.ts";
import { type Ask, isRecord, REFUSALS, type Reply, type Round, type Turn } from "./protocol.ts";
import { MALFORMED_CALL } from "./server-error.ts";
import type { ModelSettings } from "./settings.ts";
import { describeTools, excerptsIn, runCalls } from "./tool-calls.ts";
import { textSent, truncationOf } from "./truncation.ts";

/** The readings of the review's counters and clock at which a conversation must end. */
export interface Caps {
  turns: number;
  tokens: number;
  time: number;
}

export class OutOfTokens extends Error {}

const LAST_CALL = "\nNo calls are left. Answer now.";

/** All that one review asks of its model. */
export class Conversations {
  /** Why the review is not complete. */
  readonly problems: string[] = [];
  readonly read: Excerpt[] = [];
  toolCalls = 0;
  /** Requests that were answered, over all conversations. */
  turns = 0;
  readonly maxTurns: number;
  private slowestMs = 0;
  private readonly deadline: number;
  private connection?: Ask;

  constructor(
    private readonly settings: ModelSettings,
    private tools: Tool[],
    private readonly signal: AbortSignal,
    private readonly meter: Meter,
  ) {
    this.maxTurns = settings.maxTurns;
    this.deadline = Date.now() + (settings.deadlineMs ?? Infinity);
  }

  private get tokens(): number {
    return tokensOf(this.meter.usage);
  }

  /** Caps that allow a share of the tokens and time that remain, and one pack's turns. */
  shareOfRest(share: number): Caps {
    const whole = { turns: Infinity, tokens: this.settings.maxTotalTokens, time: this.deadline };
    return { ...this.shareOf(whole, share), turns: this.turns + this.maxTurns };
  }

  /** Caps that allow a share of what `caps` still allow. */
  shareOf(caps: Caps, share: number): Caps {
    const part = (now: number, end: number) => now + Math.floor((end - now) * share);
    const { turns, tokens } = this;
    return { turns: part(turns, caps.turns), tokens: part(tokens, caps.tokens), time: part(Date.now(), caps.time) };
  }

  /** Throws unless the model gives a whole answer. */
  async answer(prompt: Prompt, caps: Caps): Promise<Answer> {
    const rounds: Round[] = [];
    let mustAnswer = false;
    for (;;) {
      const turn = { ...prompt, tools: [], mayCall: false, rounds, isReused: this.maxTurns > 1 };
      const cap = this.capReached(caps, turn);
      const mayCall = this.tools.length > 0 && !cap && !mustAnswer;
      const newest = rounds.at(-1)?.results.at(-1);
      // Within the result, since some servers refuse a user's message after one.
      if (newest && !mayCall) newest.text += LAST_CALL;
      // With one turn allowed, the user asked for no lookups. Otherwise the model lost some that it was due.
      const isCutShort = newest ? !mustAnswer : this.tools.length > 0 && cap !== "turns";
      if (cap && isCutShort) this.problems.push(`the model's lookups were stopped by the cap on ${cap}`);

      const tools = mayCall || newest ? describeTools(this.tools) : [];
      const ask = () => this.ask({ ...turn, tools, mayCall });
      const reply = await ask()
        .catch((error) => (isMalformedCall(error) ? ask() : Promise.reject(error)))
        .catch((error) => {
          if (mayCall && isMalformedCall(error)) {
            this.problems.push("the model's lookups were stopped, since it kept writing malformed calls");
            mustAnswer = true;
          } else if (mayCall && !newest && refusesTools(error)) this.tools = [];
          else throw error;
        });
      if (!reply) continue;
      if (reply.calls.length > 0 && mayCall) {
        rounds.push(await this.run(reply));
        continue;
      }
      if (reply.calls.length > 0) throw new Error("the model called tools when it had to answer");
      try {
        return parseAnswer(reply.text);
      } catch (error) {
        // Not every server enforces the schema while tools may be called.
        if (!mayCall) throw error;
        mustAnswer = true;
      }
    }
  }

  /** The cap that leaves no room for a round of calls and then an answer. */
  private capReached(caps: Caps, turn: Turn): string | undefined {
    if (this.turns + 2 > caps.turns) return "turns";
    if (this.tokens + 2 * countTokens(textSent(turn)) > caps.tokens) return "tokens";
    return Date.now() + 2 * this.slowestMs > caps.time ? "time" : undefined;
  }

  private async run({ calls, said }: Reply): Promise<Round> {
    this.toolCalls += calls.length;
    const onFault = (problem: string) => this.problems.push(problem);
    const results = await untilAborted(this.signal, () => runCalls(calls, this.tools, onFault));
    this.read.push(...results.flatMap(({ text }) => excerptsIn(text)));
    return { said, results };
  }

  private async ask(turn: Turn): Promise<Reply> {
    const { maxTotalTokens } = this.settings;
    if (this.tokens >= maxTotalTokens) throw new OutOfTokens(`the cap is ${plural(maxTotalTokens, "token")}`);
    const start = Date.now();
    const reply = await untilAborted(this.signal, async () => {
      this.connection ??= await connect(this.settings, this.meter);
      return this.connection(turn, this.signal);
    }).catch((error) => {
      this.meter.settle();
      throw error;
    });
    this.meter.settle(reply);
    this.turns++;
    this.slowestMs = Math.max(this.slowestMs, Date.now() - start);
    // First, since it is often why the answer is unusable.
    const truncation = truncationOf(turn, reply.inputTokens);
    if (truncation) this.problems.push(truncation);
    if (reply.stopped) throw stoppedEarly(reply.stopped);
    return reply;
  }
}

async function connect(settings: ModelSettings, meter: Meter): Promise<Ask> {
  if (!settings.apiKey && !settings.baseUrl) throw new Error("the model has no key");
  const provider = await (settings.provider === "anthropic" ? import("./anthropic.ts") : import("./openai.ts"));
  return provider.connect(settings, meter);
}

function isMalformedCall(error: unknown): boolean {
  return isRecord(error) && error.code === MALFORMED_CALL;
}

function refusesTools(error: unknown): boolean {
  const isRefusal = error instanceof Error && "status" in error && REFUSALS.includes(Number(error.status));
  return isRefusal && /tool|function/i.test(error.message);
}

function stoppedEarly(reason: string): Error {
  const isLimit = /^(\w*length|max_\w*tokens)$/i.test(reason);
  return new Error(isLimit ? "the model's answer was cut off at its token limit" : `the model stopped: ${reason}`);
}
