// The process of one job. The server sends it an assignment, and ends it once it has reported.
import { type Assignment, killGroup } from "./job-process.ts";
import { perform } from "./perform.ts";
import { type Report, reportFailure } from "./report.ts";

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
