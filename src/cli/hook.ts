// `diffhalo hook stop`: hands new leads back to a coding agent that is about to stop.

import { Argument, type Command, CommanderError } from "commander";
import { DiffhaloError, describeError } from "../errors.ts";
import { readAtMost } from "../repo/read-at-most.ts";
import { userCacheDir } from "./change-command.ts";
import { type OptionFlags, optionFlags, readOptions } from "./options.ts";
import { printWarnings } from "./output.ts";

type Flags = OptionFlags & { repo?: string; cacheDir?: string };

/** Agents take a failing exit status as an order to go on, so every failure, even of usage, is only a warning. */
export function addHookCommand(program: Command): void {
  const command = program
    .command("hook")
    .description("Hand new leads back to a coding agent. Reads its JSON on standard input, and always exits 0.")
    .addArgument(new Argument("<event>", "The agent's event.").choices(["stop"]))
    .argument("[range]", "Unset: this branch, with its uncommitted work. `HEAD` is that work alone.")
    .option("--repo <dir>", "The repository. Unset: where the agent says that it works.")
    .option(
      "--cache-dir <dir>",
      "Where parsed files and the leads already told are kept. Unset: your user cache folder.",
    );
  for (const option of optionFlags("hook")) command.addOption(option);
  command
    .exitOverride(({ exitCode, code, message }) => {
      if (exitCode !== 0) warn(new DiffhaloError("usage", message.replace(/^error: /, "")));
      throw new CommanderError(0, code, message);
    })
    .action((_, range: string | undefined, flags: Flags) => answerStop(range, flags).catch(warn));
}

async function answerStop(range: string | undefined, flags: Flags): Promise<void> {
  if (process.stdin.isTTY) throw new DiffhaloError("bad-event", "standard input is a terminal");
  const { MOST_EVENT_BYTES, readStopEvent } = await import("../tools/stop-event.ts");
  const event = readStopEvent(await readAtMost(process.stdin, MOST_EVENT_BYTES));
  if (!event.maySendBack) return;
  const cacheDir = flags.cacheDir || (await userCacheDir());
  if (!cacheDir) throw new DiffhaloError("usage", "this account has no cache folder, so --cache-dir is needed");
  const request = { range, cacheDir, options: await readOptions(flags), useRepositoryConfig: !flags.config };
  const { newLeads } = await import("../tools/new-leads.ts");
  const messages: string[] = [];
  for (const repo of flags.repo || event.folders.length === 0 ? [flags.repo ?? "."] : event.folders) {
    const message = await newLeads({ ...request, repo }).catch(warn);
    if (message) messages.push(message);
  }
  if (messages.length > 0) process.stdout.write(event.reply(messages.join("\n\n")));
}

function warn(error: unknown): void {
  printWarnings([describeError(error)]);
}
