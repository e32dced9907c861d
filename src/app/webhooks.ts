import type { Probot } from "probot";
import { triggerOf } from "../github/triggers.ts";
import type { JobQueue } from "./queue.ts";

/** Turns verified events into queue entries. Nothing here calls GitHub, so that the answer is immediate. */
export function queueWebhooks(probot: Probot, queue: JobQueue): void {
  probot.on(["pull_request", "issue_comment"], async ({ id, name, payload }) => {
    const trigger = triggerOf(name, payload);
    const installation = "installation" in payload ? payload.installation?.id : undefined;
    if (!trigger || trigger.kind === "run" || installation === undefined) return;
    await queue.add({ delivery: id, installation, repository: payload.repository.id, trigger });
  });

  probot.on("installation.deleted", ({ payload }) => queue.setUninstalled(`${payload.installation.id}`, true));

  probot.on("installation_repositories", async ({ payload }) => {
    const removed = payload.action === "removed";
    for (const { id } of removed ? payload.repositories_removed : payload.repositories_added) {
      await queue.setUninstalled(`${payload.installation.id}/${id}`, removed);
    }
  });
}
