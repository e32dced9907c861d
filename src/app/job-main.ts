import { type Assignment, killGroup, type Report, reportFailure } from "./job-process.ts";
import { perform } from "./perform.ts";

// The process of one job. The server sends it an assignment, and ends it once it has reported.

// With the server gone the job is another worker's, and this one must not write.
process.on("disconnect", () => killGroup(process.pid));
if (!process.connected) process.exit(1);

process.once("message", async (assignment: Assignment) => {
  const report = await perform(assignment).then(
    (detail): Report => ({ verdict: "done", detail }),
    (error) => reportFailure(error, assignment.token),
  );
  process.send?.(report);
});
