// `diffhalo mcp`: starts the MCP server for one repository.

import type { Command } from "commander";
import { openRepository } from "../repo/repository.ts";
import { type OptionFlags, optionFlags, readOptions } from "./options.ts";

export function addMcpCommand(program: Command): void {
  const command = program
    .command("mcp")
    .description("Serve one repository's context to a coding agent, over MCP on standard input and output.")
    .option("--repo <dir>", "Any folder of the repository.", ".")
    .option("--cache-dir <dir>", "Also keep parsed files here, for the next start. Unset: only in memory.");
  for (const option of optionFlags("task")) command.addOption(option);
  command.action(async (flags: OptionFlags & { repo: string; cacheDir?: string }) => {
    const options = await readOptions(flags);
    // A wrong folder should fail now, where the client shows it, and not in every call.
    const { git } = await openRepository(flags.repo);
    const { serveStdio } = await import("../mcp/server.ts");
    const useRepositoryConfig = flags.config === undefined;
    await serveStdio({ repo: git.dir, options, cacheDir: flags.cacheDir, useRepositoryConfig });
  });
}
