// Describes the tools to a model and runs its calls. A bad call is answered with the reason, for the model to mend.

import { DiffhaloError, describeError } from "../errors.ts";
import { jsonIn } from "../text/json.ts";
import { redactText } from "../text/redact.ts";
import type { Tool } from "../tools/tool.ts";
import type { Excerpt } from "./citations.ts";
import { dataBlock } from "./prompt.ts";
import type { Round, ToolCall, Turn } from "./protocol.ts";

/** Bounds how much one turn can add to the prompt. */
const MAX_CALLS = 8;

export function describeTools(tools: Tool[]): Turn["tools"] {
  return tools.map(({ name, description, inputSchema }) => {
    const { $schema: _, ...schema } = inputSchema;
    return { name, description, parameters: schema };
  });
}

/** A result for every call, as the protocols demand. `onFault` hears of failures that the model did not cause. */
export function runCalls(
  calls: ToolCall[],
  tools: Tool[],
  onFault: (problem: string) => void,
): Promise<Round["results"]> {
  const run = async ({ name, input }: ToolCall, at: number) => {
    const tool = tools.find((one) => one.name === name);
    const args = typeof input === "string" ? jsonIn(input || "{}") : input;
    if (at >= MAX_CALLS) return failure(`Not run: make at most ${MAX_CALLS} calls at once.`);
    if (!tool) return failure(`There is no such tool. Use ${tools.map((one) => one.name).join(", ")}.`);
    if (args === undefined) return failure("The arguments are not JSON.");
    try {
      return { text: (await tool.call(args)).trimEnd() || "Nothing.", isError: false };
    } catch (error) {
      if (!(error instanceof DiffhaloError && error.badInput)) onFault(`the tool ${name} failed`);
      return failure(redactText(describeError(error)));
    }
  };
  return Promise.all(
    calls.map(async (call, at) => {
      const { text, isError } = await run(call, at);
      return { id: call.id, text: dataBlock(isError ? "error" : "result", text), isError };
    }),
  );
}

/** The lines in an answer of `read_code`, or none. A notebook's are not numbered as a finding cites them. */
export function excerptsIn(result: string): Excerpt[] {
  const [, path] = /^.*\n(.+) has [\d,]+ lines?\.\n/.exec(result) ?? [];
  const lines = [...result.matchAll(/\n(\d+):/g)].map(([, line]) => Number(line));
  if (!path || path.endsWith(".ipynb") || lines.length === 0) return [];
  return [{ path, range: [Math.min(...lines), Math.max(...lines)] }];
}

function failure(text: string) {
  return { text, isError: true };
}
