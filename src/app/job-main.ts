// The process of one job. The server sends it an assignment, and ends it once it has reported.
import { DiffhaloError, describeError } from "../errors.ts";
import { type Assignment, killGroup, type Report } from "./job-process.ts";
import { perform } from "./perform.ts";

// With the server gone the job is another worker's, and this one must not write.
process.on("disconnect", () => killGroup(process.pid));
if (!process.connected) process.exit(1);

process.once("message", async (assignment: Assignment) => {
  const report = await perform(assignment).then(
    (detail): Report => ({ verdict: "done", detail }),
    (error): Report => ({
      verdict: error instanceof DiffhaloError && error.badInput ? "failed" : "retry",
      detail: describeError(error).replaceAll(assignment.token, "***"),
    }),
  );
  process.send?.(report);
});
