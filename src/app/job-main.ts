// The entry point of one job's process. The server sends it an assignment, and ends it once it has reported.

import { type Assignment, killGroup, UNGATED } from "./job-process.ts";
import { perform } from "./perform.ts";

// If the server dies, another worker takes the job over, so this process must stop before it writes anything.
process.on("disconnect", () => killGroup(process.pid));
if (!process.connected) process.exit(1);

process.once("message", async (assignment: Assignment) => {
  process.send?.(await perform(assignment, () => process.send?.(UNGATED)));
});
