// The tools for an agent that edits the code between calls, described in JSON Schema as MCP and model APIs want.

import { MemoryCache } from "../workspace/memory-cache.ts";
import type { DiffRequest } from "../workspace/open.ts";
import { check } from "./check.ts";
import { codeTools } from "./code-tools.ts";
import { inputSchemaOf, type Tool } from "./tool.ts";

export interface AgentTool {
  name: string;
  description: string;
  /** The JSON Schema of the arguments. */
  inputSchema: { type: "object"; [keyword: string]: unknown };
  /** Answers in at most 8,000 characters. Rejects with a `DiffhaloError` for bad arguments. */
  call(args: unknown): Promise<string>;
}

/** Every call reads the tree anew. */
export function agentTools({ memory = new MemoryCache(), ...request }: DiffRequest): AgentTool[] {
  const fresh = () => [...codeTools({ ...request, memory }), check({ ...request, memory })];
  return fresh().map(({ name, description, parameters }, at) => ({
    name,
    description,
    inputSchema: inputSchemaOf(parameters),
    call: (args) => (fresh()[at] as Tool).call(args),
  }));
}
