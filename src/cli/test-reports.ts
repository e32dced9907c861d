import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { Option } from "commander";
import { DiffhaloError, describeError } from "../errors.ts";
import { type FailingTest, MOST_REPORT_BYTES, parseTestReport } from "../signals/test-report.ts";

export function testReportFlag(): Option {
  return new Option(
    "--test-report <file>",
    "A JUnit XML report, whose failing tests rank first. Repeatable.",
  ).argParser((path, earlier?: string[]) => [...(earlier ?? []), path]);
}

export async function readTestReports(paths: string[] = []): Promise<FailingTest[]> {
  const reports: FailingTest[][] = [];
  for (const path of paths) {
    const bytes = await buffer(createReadStream(path, { end: MOST_REPORT_BYTES })).catch((cause) => {
      throw new DiffhaloError("cannot-read", `cannot read ${path} (${describeError(cause)})`, { cause });
    });
    reports.push(await parseTestReport(bytes, path));
  }
  return reports.flat();
}
