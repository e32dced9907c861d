import { type GitHub, inRepository } from "./api.ts";
import type { CommandTrigger } from "./triggers.ts";

/** Asks GitHub, since `author_association` is a relationship and no permission. Any error is a no. */
export async function mayCommand(github: GitHub, trigger: CommandTrigger): Promise<boolean> {
  const response = await github.rest.repos
    .getCollaboratorPermissionLevel({ ...inRepository(trigger), username: trigger.login })
    .catch(() => undefined);
  return response?.data.permission === "write" || response?.data.permission === "admin";
}

/** A courtesy, so its failure stops nothing. */
export async function react(github: GitHub, trigger: CommandTrigger, content: "eyes" | "confused"): Promise<void> {
  await github.rest.reactions
    .createForIssueComment({ ...inRepository(trigger), comment_id: trigger.commentId, content })
    .catch(() => undefined);
}
