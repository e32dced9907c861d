// The tools for an agent that edits the code between calls, described in JSON Schema as MCP and model APIs want.

import { MemoryCache } from "../workspace/memory-cache.ts";
import type { DiffRequest } from "../workspace/open.ts";
import { check } from "./check.ts";
import { codeTools } from "./code-tools.ts";
import type { Tool } from "./tool.ts";

/** Every call reads the tree anew, and answers in at most 8,000 characters. */
export function agentTools({ memory = new MemoryCache(), ...request }: DiffRequest): Tool[] {
  const fresh = () => [...codeTools({ ...request, memory }), check({ ...request, memory })];
  return fresh().map((tool, at) => ({ ...tool, call: (args) => (fresh()[at] as Tool).call(args) }));
}
